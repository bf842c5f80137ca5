"""One turn at the bag: the draw, and what each kind of tile brings."""

from dataclasses import replace

from voice_game.conversation.addressing import for_everyone
from voice_game.conversation.asking import agrees, choose, hear_any
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Effect, Flow, Pause, say
from voice_game.games.dodo import rules
from voice_game.games.dodo.drawing import draw_tile, level_of
from voice_game.games.dodo.real_box import hear_tile
from voice_game.games.dodo.rules import Swap, Table
from voice_game.games.dodo.tiles import CRIES, Tile
from voice_game.games.dodo.view import show
from voice_game.games.real_box import uses_real_box
from voice_game.storytelling.tiles import CLOWN, KISS, UNKNOWN

_WORTH_COUNTING = 2
_JOINING_IN_SECONDS = 0.6  # Children get this long to join in after the thing's own sound.
_SILENT_ACT_SECONDS = 2.5  # Time for a kiss or a funny face, which the microphone cannot see.


def take_turn(context: TurnContext, table: Table) -> Flow[None]:
    seat = table.turn
    player = context.evening.players[seat]
    yield show(context, turn=seat)
    if uses_real_box(context):
        tile = yield from hear_tile(context, table, player)
        if tile is None:
            yield say("box_pass")
            context.update(table=rules.pass_turn(table))
            return
        context.allow_oops()  # What was drawn was only said, so it may have been misheard.
        after = rules.receive(table, tile)
    else:
        tile, table = yield from draw_tile(context, table, player)
        if not player.is_narrator:
            context.forbid_oops()
        after = rules.draw(table, tile)
    context.update(table=after)
    yield show(context, turn=seat, drawn=tile.name)
    if after.spare:
        yield say("spare_narrator" if player.is_narrator else "spare", thing=tile.name)
    elif tile.is_thing:
        yield say("found_narrator" if player.is_narrator else "found", thing=tile.name)
        yield from for_everyone([say(f"everybody_{tile.name}")])
        yield Effect(tile.name)
        yield Pause(_JOINING_IN_SECONDS)
        yield from context.teach(say("goal"))
        yield from _count_what_is_left(context, after, seat)
    else:
        yield from _story_tile(context, tile, player)


def settle_spare(context: TurnContext, table: Table) -> Flow[None]:
    """Offer a swap if there is one. Both players are asked; a no or a silence puts it back."""
    assert table.spare is not None
    seat, players = table.turn, context.evening.players
    spare = table.spare.name
    yield show(context, turn=seat, drawn=spare, wanted=(s.tile.name for s in rules.swaps(table)))
    wanted = yield from _wanted_swap(context, table)
    if wanted and not players[wanted.seat].is_narrator:
        other = players[wanted.seat]
        yield show(context, turn=seat, drawn=spare, wanted=[wanted.tile.name])
        line = say("swap_other", player=other.id, gives=wanted.tile.name, gets=spare)
        if not (yield from agrees(context, "swap", other, line, "no")):
            wanted = None
    if rules.swaps(table):
        context.allow_oops()
    if wanted is None:
        after = rules.put_back(table)
        # A real tile goes back into the real bag.
        context.update(table=replace(after, bag=table.bag) if uses_real_box(context) else after)
        yield show(context, turn=seat, drawn=spare)
        yield say("put_back")
        return
    after = rules.swap(table, wanted)
    context.update(table=after)
    yield show(context, turn=seat, drawn=wanted.tile.name)
    yield say("swapped", player=players[seat].id, thing=wanted.tile.name)
    yield Effect("swap")
    yield from _count_what_is_left(context, after, seat)


def _wanted_swap(context: TurnContext, table: Table) -> Flow[Swap | None]:
    player = context.evening.players[table.turn]
    by_thing = {swap.tile.name: swap for swap in reversed(rules.swaps(table))}
    if not by_thing:
        return None
    if len(by_thing) == 1:
        ((thing, only),) = by_thing.items()
        owner = context.evening.players[only.seat].id
        line = say("swap_one", player=player.id, other=owner, thing=thing)
        return only if (yield from agrees(context, "swap", player, line, "no")) else None
    things = tuple(by_thing)
    prompt = (say("swap_which", player=player.id, things=things),)
    question = Question("swap", player, prompt, (*things, "no"), "no", silence_answers=True)
    return by_thing.get((yield from choose(context, question)))


def _count_what_is_left(context: TurnContext, table: Table, seat: int) -> Flow[None]:
    """At the easy level the next draw names the last two things, so they are not counted."""
    player, lacking = context.evening.players[seat], rules.missing(table, seat)
    if player.is_narrator or not lacking:
        return
    if len(lacking) == 1:
        yield say("needs_last", player=player.id, thing=lacking[0])
    elif len(lacking) <= _WORTH_COUNTING and level_of(context, player) not in (None, "easy"):
        yield say("needs", player=player.id, count=len(lacking))


def _story_tile(context: TurnContext, tile: Tile, player: Player) -> Flow[None]:
    name = tile.name
    if name in (KISS, CLOWN):
        yield say(f"{name}_narrator" if player.is_narrator else name, player=player.id)
        yield Pause(_SILENT_ACT_SECONDS)
        yield Effect(name)
        yield say(f"{name}_reaction")
        if name == KISS and not player.is_narrator:
            yield say("kiss_again")
    elif name in CRIES:
        yield say("cry_found", animal=name)
        yield from _cry(context, name, context.children[0] if player.is_narrator else player)
    else:
        yield say("picture_unknown") if name == UNKNOWN else say("picture", picture=name)
        yield Effect(name)
        yield from context.teach(say("teach_path"))


def _cry(context: TurnContext, animal: str, player: Player) -> Flow[None]:
    key = "cry_ask" if player.profile.answering in ("voice", "any-sound") else "cry_press"
    prompt = (say(key, player=player.id, animal=animal),)
    hint = (say("cry_says", animal=animal),)
    question = Question("cry", player, prompt, (f"{animal}-cry",), help=hint, silence_answers=True)
    cried = yield from hear_any(context, question)
    yield Effect(animal)
    yield say("cry_good" if cried else "cry_says", animal=animal)
