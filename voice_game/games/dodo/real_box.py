"""Playing with a family's own bag: the child says what came out."""

from voice_game.conversation.asking import confirm_guess, try_to_choose
from voice_game.conversation.attention import check_attention, note_question_over
from voice_game.conversation.commands import obey
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.question import Question, put, silence_seconds
from voice_game.conversation.steps import ANY_SOUND, Flow, Record, Say, Slot, Told, say
from voice_game.games.dodo.options import remembers_pictures
from voice_game.games.dodo.rules import Table
from voice_game.games.dodo.tiles import CRIES, SHAPE_OF, SHAPES, THINGS, Tile
from voice_game.storytelling.tiles import CLOWN, KISS, UNKNOWN

_KINDS = {"thing": THINGS, "animal": CRIES}
_RUMMAGE_FACTOR = 3  # A hand in a real bag takes longer than a word.


def hear_tile(context: TurnContext, table: Table, player: Player) -> Flow[Tile | None]:
    """Return what the child drew, or None if they would not say, or it cannot be so."""
    # The box has one of each, so another is a slip, or a wish for one more go.
    had = {KISS, CLOWN} & {tile.name for tile in table.path}
    name = yield from _hear_name(context, player, say("box_draw", player=player.id))
    if name is not None and name in had:
        name = yield from _hear_name(context, player, say("box_had_it", tile=name))
    if name is None or name in had:
        return None
    if name == UNKNOWN and player.profile.answering == "voice":
        slot = Slot("", len(table.path), UNKNOWN, player)
        keep = remembers_pictures(context)
        told: Told = yield Record("cue", slot, (say("box_name_it"),), (), 8.0, keep_name=keep)
        context.notice(seconds=told.at)
        if told.name_kept:
            yield say("box_remembered")
        elif not keep:
            yield from context.teach(say("box_could_remember"))
    # The shape of a real tile matters only to the hand that feels for it.
    return Tile(name, SHAPE_OF.get(name, SHAPES[0]))


def _hear_name(context: TurnContext, player: Player, prompt: Say) -> Flow[str | None]:
    name = None
    if player.profile.answering == "voice":
        name = yield from _by_name(context, player, prompt)
    else:
        yield prompt
    return name or (yield from _by_kind(context, player))


def _by_name(context: TurnContext, player: Player, prompt: Say) -> Flow[str | None]:
    yield from check_attention(context, player)
    known = (picture for pictures in context.setup.worlds.values() for picture in pictures)
    question = Question(
        "tile",
        player,
        (prompt,),
        (*THINGS, UNKNOWN),
        default=UNKNOWN,
        also=(KISS, CLOWN, *CRIES, *known, *context.setup.own_pictures),
        help=(say("box_help"),),
    )
    seconds = silence_seconds(player.profile)
    while True:
        answer = yield from put(
            context, question, "choice", seconds=seconds and seconds * _RUMMAGE_FACTOR
        )
        answer = yield from confirm_guess(context, question, answer)
        if answer.value in (None, ANY_SOUND):
            return None
        if question.accepts(answer.value):
            note_question_over(context, silent=False)
            return answer.value
        yield from obey(context, question, answer.value or "")


def _by_kind(context: TurnContext, player: Player) -> Flow[str | None]:
    kinds = ("thing", "animal", KISS, CLOWN, UNKNOWN)
    question = Question("tile", player, (say("box_kind", options=kinds),), kinds, UNKNOWN)
    kind = yield from try_to_choose(context, question)
    if kind not in _KINDS:
        return kind
    names = _KINDS[kind]
    question = Question("tile", player, (say("options", options=names),), names)
    return (yield from try_to_choose(context, question))
