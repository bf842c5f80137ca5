"""Story time: a sentence for each tile, the story read back, and everyone tucked in."""

from dataclasses import replace

from voice_game.conversation.asking import agrees, choose, try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question
from voice_game.conversation.reading import read_by_id
from voice_game.conversation.steps import BeginStory, FinishStory, Flow, Slot, WindDown, say
from voice_game.games.dodo import rules
from voice_game.games.dodo.rules import Table
from voice_game.games.dodo.sentence import tell, tell_again
from voice_game.games.dodo.tiles import SPECIALS
from voice_game.games.dodo.view import show

_REMEMBERED_PICTURES = 15
_TELLING_AND_GOODNIGHT_SECONDS, _READING_SECONDS = 60.0, 8.0


def begin(context: TurnContext, table: Table, first_teller: int, length: int = 0) -> Flow[None]:
    drawn = len(table.path)
    table = rules.begin_story(table, first_teller, length)
    names = tuple(tile.name for tile in table.path)
    context.forbid_oops()
    context.update(table=table)
    yield show(context, turn=first_teller)
    if drawn and names[drawn:]:
        yield say("story_extra", tiles=names[drawn:])
    yield say("story_time")
    if any(child.profile.answering == "voice" for child in context.children):
        yield from context.teach(say("teach_story"), times=2)
    story: str = yield BeginStory(say("title", tile=names[0]))
    pictures = tuple(name for name in names if name not in SPECIALS)
    earlier = tuple(name for name in context.evening.memory.recent_pictures if name not in pictures)
    context.remember(recent_pictures=(earlier + pictures)[-_REMEMBERED_PICTURES:])
    context.update(story=story, told=0)


def go_on(context: TurnContext, table: Table) -> Flow[None]:
    """One turn of story time."""
    index = context.evening.told
    if index >= len(table.path):
        yield from _finish(context, table)
        return
    slots = _slots(context, table)
    everyone_has_told = index >= len(context.children)
    last = index == len(slots) - 1 or (
        everyone_has_told and not _has_time_after(context, index + 2)
    )
    yield show(context, turn=context.evening.players.index(slots[index].teller))
    earlier = [slot for slot in slots[:index] if not slot.teller.is_narrator]
    if earlier:
        context.asides["oops"] = lambda: _offer_retake(context, earlier[-1])
    yield from tell(context, slots[index], last=last)
    if last:  # Out of time, the untold tiles go back in the bag.
        kept, untold = table.path[: index + 1], table.path[index + 1 :]
        context.update(table=replace(table, path=kept, bag=table.bag + untold))
    context.update(told=index + 1, shelved=True)


def _has_time_after(context: TurnContext, tiles: int) -> bool:
    """Whether one more sentence still leaves time to hear this many, and to say good night."""
    return context.has_time_for(_TELLING_AND_GOODNIGHT_SECONDS + tiles * _READING_SECONDS)


def _slots(context: TurnContext, table: Table) -> list[Slot]:
    players = context.evening.players
    seats = rules.tellers(table, tuple(seat for seat, p in enumerate(players) if p.away))
    return [
        Slot(context.evening.story, index, tile.name, players[seat])
        for index, (tile, seat) in enumerate(zip(table.path, seats, strict=True))
    ]


def _offer_retake(context: TurnContext, slot: Slot) -> Flow[None]:
    asides, context.asides = context.asides, {}  # So that another "oops" cannot nest.
    line = say("retell_offer", player=slot.teller.id, tile=slot.tile)
    if (yield from agrees(context, "retell", slot.teller, line, "no")):
        yield from tell_again(context, slot)
    context.asides = asides


def _finish(context: TurnContext, table: Table) -> Flow[None]:
    yield FinishStory(context.evening.story)
    yield show(context, turn=None)
    if _has_time_after(context, len(table.path)) and (yield from _changed_a_part(context, table)):
        return
    yield WindDown(not context.setup.daytime)
    yield say("read_intro")
    yield from read_by_id(context, context.evening.story)
    if context.evening.game == "dodo":
        lacking = any(rules.missing(table, seat) for seat in range(len(table.boards)))
        context.update(table=rules.tuck_in(table))
        yield show(context, turn=None, asleep=not context.setup.daytime)
        if lacking:
            yield say("tuck_in")
        if not context.setup.daytime:
            yield say(
                "tucked_in", players=tuple(p.id for p in context.evening.players if not p.away)
            )
    context.update(stage="after")


def _changed_a_part(context: TurnContext, table: Table) -> Flow[bool]:
    question = Question(
        "listen", None, (say("story_done"),), ("listen", "change"), silence_answers=True
    )
    if (yield from choose(context, question)) == "listen":
        return False
    slots = [slot for slot in _slots(context, table) if not slot.teller.is_narrator]
    by_tile = {slot.tile: slot for slot in slots}
    question = Question("part", None, (say("retell_which"),), tuple(by_tile))
    tile = yield from try_to_choose(context, question, scanning=True)
    if tile:
        yield from tell_again(context, by_tile[tile])
    return tile is not None
