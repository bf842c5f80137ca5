"""Story time: a sentence for each tile, the story read back, and everyone tucked in."""

from dataclasses import replace

from voice_game.games.dodo import rules
from voice_game.games.dodo.rules import Table
from voice_game.games.dodo.sentence import tell, tell_again
from voice_game.games.dodo.tiles import SPECIALS
from voice_game.games.dodo.view import show
from voice_game.talk.asking import agrees, choose, try_to_choose
from voice_game.talk.question import Question
from voice_game.talk.reading import read_by_id
from voice_game.talk.steps import BeginStory, FinishStory, Flow, Slot, WindDown, say
from voice_game.talk.talk import Talk

_REMEMBERED_PICTURES = 15
_TELLING_AND_GOODNIGHT_SECONDS, _READING_SECONDS = 60.0, 8.0


def begin(talk: Talk, table: Table, first_teller: int, length: int = 0) -> Flow[None]:
    drawn = len(table.path)
    table = rules.begin_story(table, first_teller, length)
    names = tuple(tile.name for tile in table.path)
    talk.forbid_oops()
    talk.update(table=table)
    yield show(talk, turn=first_teller)
    if drawn and names[drawn:]:
        yield say("story_extra", tiles=names[drawn:])
    yield say("story_time")
    if any(child.profile.answering == "voice" for child in talk.children):
        yield from talk.teach(say("teach_story"), times=2)
    story: str = yield BeginStory(say("title", tile=names[0]))
    pictures = tuple(name for name in names if name not in SPECIALS)
    earlier = tuple(name for name in talk.evening.memory.recent_pictures if name not in pictures)
    talk.remember(recent_pictures=(earlier + pictures)[-_REMEMBERED_PICTURES:])
    talk.update(story=story, told=0)


def go_on(talk: Talk, table: Table) -> Flow[None]:
    """One turn of story time."""
    index = talk.evening.told
    if index >= len(table.path):
        yield from _finish(talk, table)
        return
    slots = _slots(talk, table)
    everyone_has_told = index >= len(talk.children)
    last = index == len(slots) - 1 or (everyone_has_told and not _has_time_after(talk, index + 2))
    yield show(talk, turn=talk.evening.players.index(slots[index].teller))
    earlier = [slot for slot in slots[:index] if not slot.teller.is_narrator]
    if earlier:
        talk.asides["oops"] = lambda: _offer_retake(talk, earlier[-1])
    yield from tell(talk, slots[index], last=last)
    if last:  # Out of time, the untold tiles go back in the bag.
        kept, untold = table.path[: index + 1], table.path[index + 1 :]
        talk.update(table=replace(table, path=kept, bag=table.bag + untold))
    talk.update(told=index + 1, shelved=True)


def _has_time_after(talk: Talk, tiles: int) -> bool:
    """Whether one more sentence still leaves time to hear this many, and to say good night."""
    return talk.has_time_for(_TELLING_AND_GOODNIGHT_SECONDS + tiles * _READING_SECONDS)


def _slots(talk: Talk, table: Table) -> list[Slot]:
    players = talk.evening.players
    seats = rules.tellers(table, tuple(seat for seat, p in enumerate(players) if p.away))
    return [
        Slot(talk.evening.story, index, tile.name, players[seat])
        for index, (tile, seat) in enumerate(zip(table.path, seats, strict=True))
    ]


def _offer_retake(talk: Talk, slot: Slot) -> Flow[None]:
    asides, talk.asides = talk.asides, {}  # So that another "oops" cannot nest.
    line = say("retell_offer", player=slot.teller.id, tile=slot.tile)
    if (yield from agrees(talk, "retell", slot.teller, line, "no")):
        yield from tell_again(talk, slot)
    talk.asides = asides


def _finish(talk: Talk, table: Table) -> Flow[None]:
    yield FinishStory(talk.evening.story)
    yield show(talk, turn=None)
    if _has_time_after(talk, len(table.path)) and (yield from _changed_a_part(talk, table)):
        return
    yield WindDown(not talk.house.daytime)
    yield say("read_intro")
    yield from read_by_id(talk, talk.evening.story)
    if talk.evening.game == "dodo":
        lacking = any(rules.missing(table, seat) for seat in range(len(table.boards)))
        talk.update(table=rules.tuck_in(table))
        yield show(talk, turn=None, asleep=not talk.house.daytime)
        if lacking:
            yield say("tuck_in")
        if not talk.house.daytime:
            yield say("tucked_in", players=tuple(p.id for p in talk.evening.players if not p.away))
    talk.update(stage="after")


def _changed_a_part(talk: Talk, table: Table) -> Flow[bool]:
    question = Question(
        "listen", None, (say("story_done"),), ("listen", "change"), silence_answers=True
    )
    if (yield from choose(talk, question)) == "listen":
        return False
    slots = [slot for slot in _slots(talk, table) if not slot.teller.is_narrator]
    by_tile = {slot.tile: slot for slot in slots}
    question = Question("part", None, (say("retell_which"),), tuple(by_tile))
    tile = yield from try_to_choose(talk, question, scanning=True)
    if tile:
        yield from tell_again(talk, by_tile[tile])
    return tile is not None
