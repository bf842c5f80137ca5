"""Story time: a sentence for each tile, then the story read back.

A game calls `begin` once, then `tell_next` and at last `finish`, each as one turn of its own.
"""

from collections.abc import Sequence

from voice_game.conversation.asking import choose, try_to_choose
from voice_game.conversation.attention import has_wandered_off
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.joining import called
from voice_game.conversation.question import Question
from voice_game.conversation.reading import read_by_id
from voice_game.conversation.steps import (
    NTH,
    BeginStory,
    Cue,
    FinishStory,
    Flow,
    Record,
    Slot,
    StoryBegun,
    WindDown,
    say,
)
from voice_game.storytelling.arc import Role, Scene, roles, scene_for
from voice_game.storytelling.recording import COMMANDS, NOTHING_TOLD, record
from voice_game.storytelling.sentence import by_their_names, offer_retake, tell, tell_again
from voice_game.storytelling.tiles import UNKNOWN
from voice_game.storytelling.worlds import surprise

_TELLING_AND_GOODNIGHT_SECONDS, _READING_SECONDS = 60.0, 8.0
_TITLE_SECONDS = 6.0


def begin(context: TurnContext, tiles: Sequence[str]) -> Flow[None]:
    context.forbid_oops()
    evening, last = context.evening, context.setup.last_story
    yield say("story_time")
    if named := tuple(dict.fromkeys(tile for tile in tiles if tile != UNKNOWN)):
        yield say("story_path", tiles=named)
    if any(child.profile.answering == "voice" for child in context.children):
        yield from context.teach(say("teach_story"))
    title = say("title", tile=tiles[0])
    if last and last.story == evening.follows:
        title = say("title_chapter", tile=tiles[0], chapter=last.chapter + 1)
    begun: StoryBegun = yield BeginStory(title, evening.world, evening.follows)
    context.update(story=begun.story, told=0)


def slots_of(context: TurnContext, tiles: Sequence[str], tellers: Sequence[Player]) -> list[Slot]:
    pairs = enumerate(zip(tiles, tellers, strict=True))
    return [Slot(context.evening.story, index, tile, teller) for index, (tile, teller) in pairs]


def tell_next(context: TurnContext, slots: Sequence[Slot]) -> Flow[bool]:
    """Whether that was the last tile, as it may be early when time runs out."""
    index = context.evening.told
    everyone_has_told = index >= len(context.children)
    last = index == len(slots) - 1 or (everyone_has_told and not _has_time(context, index + 2))
    _let_oops_retell(context, slots, slots[:index])
    role: Role = "home" if last and index else roles(context, [slot.tile for slot in slots])[index]
    if role == "trouble":  # In a game with no turns at the bag, there has been none yet.
        yield from surprise(context)
    yield from tell(context, scene_for(context, slots[index], role))
    context.update(told=index + 1, shelved=True)
    if last:
        _let_oops_retell(context, slots[: index + 1], slots[: index + 1])
        yield from _ask_title(context, slots[: index + 1])
    return last


def finish(context: TurnContext, slots: Sequence[Slot]) -> Flow[bool]:
    """False if a part was changed instead, and the story is still to be heard."""
    yield FinishStory(context.evening.story)
    _let_oops_retell(context, slots, slots)
    if _has_time(context, len(slots)) and (yield from _changed_a_part(context, slots)):
        return False
    context.asides = {}
    context.update(last_tiles=tuple(slot.tile for slot in slots))
    yield WindDown(not context.setup.daytime)
    yield say("story_begins")
    yield from read_by_id(context, context.evening.story)
    return True


def _scene(context: TurnContext, slots: Sequence[Slot], slot: Slot) -> Scene:
    role = roles(context, [each.tile for each in slots])[slot.index]
    return scene_for(context, slot, role, again=True)


def _let_oops_retell(context: TurnContext, slots: Sequence[Slot], told: Sequence[Slot]) -> None:
    if earlier := [slot for slot in told if not slot.teller.is_narrator]:
        context.asides["oops"] = lambda: offer_retake(context, _scene(context, slots, earlier[-1]))


def _ask_title(context: TurnContext, slots: Sequence[Slot]) -> Flow[None]:
    """Nobody has to give one. It goes to the child whose turn would have been next."""
    speakers = [
        slot
        for slot in reversed(slots)
        if slot.teller in context.children and slot.teller.profile.answering == "voice"
        if not has_wandered_off(context, slot.teller)
    ]
    if speakers and context.setup.has_microphone and _has_time(context, len(slots)):
        slot = speakers[min(len(context.children), len(speakers)) - 1]
        seconds = _TITLE_SECONDS * (1 if slot.teller.profile.patience == "normal" else 2)
        prompt = (say("title_ask", teller=called(slot.teller)),)
        step = Record("title", slot, prompt, (*COMMANDS, "no-more"), seconds)
        if (yield from record(context, step)).outcome not in NOTHING_TOLD:
            yield say("title_thanks")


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
    cues = by_their_names(parts)
    for name, slot in parts.items():
        if slot.tile == UNKNOWN:
            cues[name] += (Cue(slot.index),)
    question = Question("part", None, (say("retell_which"),), tuple(parts), describe=cues)
    if part := (yield from try_to_choose(context, question, scanning=True)):
        yield from tell_again(context, _scene(context, slots, parts[part]))
    return part is not None
