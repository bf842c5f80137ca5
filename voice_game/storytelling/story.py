"""Story time: a sentence for each tile, then the story read back.

A game calls `begin` once, then `tell_next` and at last `finish`, each as one turn of its own.
"""

from collections.abc import Sequence

from voice_game.conversation.asking import choose, try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.question import Question
from voice_game.conversation.reading import read_by_id
from voice_game.conversation.steps import (
    NTH,
    BeginStory,
    Cue,
    FinishStory,
    Flow,
    Slot,
    Sound,
    StoryBegun,
    WindDown,
    say,
)
from voice_game.storytelling.sentence import offer_retake, tell, tell_again
from voice_game.storytelling.tiles import UNKNOWN

_TELLING_AND_GOODNIGHT_SECONDS, _READING_SECONDS = 60.0, 8.0


def begin(context: TurnContext, tiles: Sequence[str]) -> Flow[None]:
    context.forbid_oops()
    yield say("story_time")
    if any(child.profile.answering == "voice" for child in context.children):
        yield from context.teach(say("teach_story"), times=2)
    begun: StoryBegun = yield BeginStory(say("title", tile=tiles[0]))
    context.update(story=begun.story, told=0)


def slots_of(context: TurnContext, tiles: Sequence[str], tellers: Sequence[Player]) -> list[Slot]:
    pairs = enumerate(zip(tiles, tellers, strict=True))
    return [Slot(context.evening.story, index, tile, teller) for index, (tile, teller) in pairs]


def tell_next(context: TurnContext, slots: Sequence[Slot]) -> Flow[bool]:
    """Whether that was the last tile, as it may be early when time runs out."""
    index = context.evening.told
    everyone_has_told = index >= len(context.children)
    last = index == len(slots) - 1 or (everyone_has_told and not _has_time(context, index + 2))
    if earlier := [slot for slot in slots[:index] if not slot.teller.is_narrator]:
        context.asides["oops"] = lambda: offer_retake(context, earlier[-1])
    yield from tell(context, slots[index], last=last)
    context.update(told=index + 1, shelved=True)
    return last


def finish(context: TurnContext, slots: Sequence[Slot]) -> Flow[bool]:
    """False if a part was changed instead, and the story is still to be heard."""
    yield FinishStory(context.evening.story)
    if _has_time(context, len(slots)) and (yield from _changed_a_part(context, slots)):
        return False
    yield WindDown(not context.setup.daytime)
    yield say("read_intro")
    yield from read_by_id(context, context.evening.story)
    return True


def _has_time(context: TurnContext, tiles: int) -> bool:
    """Whether one more sentence still leaves time to hear this many, and to say good night."""
    return context.has_time_for(_TELLING_AND_GOODNIGHT_SECONDS + tiles * _READING_SECONDS)


def _changed_a_part(context: TurnContext, slots: Sequence[Slot]) -> Flow[bool]:
    question = Question(
        "listen", None, (say("story_done"),), ("listen", "change"), silence_answers=True
    )
    if (yield from choose(context, question)) == "listen":
        return False
    parts: dict[str, Slot] = {}
    for slot in (slot for slot in slots if not slot.teller.is_narrator):
        # A real box can put the same tile on the path twice, and has many with no name.
        nth = 1 + sum(other.tile == slot.tile for other in parts.values())
        parts[slot.tile if nth == 1 else f"{slot.tile}{NTH}{nth}"] = slot
    cues: dict[str, tuple[Sound, ...]] = {
        part: (say("scan_option", option=part), Cue(slot.index))
        for part, slot in parts.items()
        if slot.tile == UNKNOWN
    }
    question = Question("part", None, (say("retell_which"),), tuple(parts), describe=cues)
    if part := (yield from try_to_choose(context, question, scanning=True)):
        yield from tell_again(context, parts[part])
    return part is not None
