"""Story time: a sentence for each tile, then the story read back.

A game calls `begin` once, then `tell_next` and at last `finish`, each as one turn of its own.
"""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.conversation.addressing import for_everyone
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
    Effect,
    FinishStory,
    Flow,
    KeepNarration,
    PlotChosen,
    Record,
    Slot,
    StoryBegun,
    Text,
    WindDown,
    say,
)
from voice_game.conversation.tale import Quotable
from voice_game.storytelling import friends, narration
from voice_game.storytelling.forks import choose_the_way
from voice_game.storytelling.planning import plan_tale
from voice_game.storytelling.recording import COMMANDS, NOTHING_TOLD, record
from voice_game.storytelling.scenes import Scene, plot_line, scene_for, tale_of
from voice_game.storytelling.sentence import by_their_names, offer_retake, tell, tell_again
from voice_game.storytelling.tiles import UNKNOWN

_TELLING_AND_GOODNIGHT_SECONDS, _READING_SECONDS = 120.0, 24.0
_TITLE_SECONDS = 6.0


def begin(context: TurnContext, tiles: Sequence[str]) -> Flow[None]:
    context.forbid_oops()
    evening, last = context.evening, context.setup.last_story
    yield say("story_time")
    if any(child.profile.answering == "voice" for child in context.children):
        yield from context.teach(say("teach_story"))
    title = say("title", tile=tiles[0])
    if last and last.story == evening.follows:
        title = say("title_chapter", title=Text(last.book_title), chapter=last.chapter + 1)
    begun: StoryBegun = yield BeginStory(title, evening.world, evening.follows)
    context.update(story=begun.story, told=0, tale=None)


def slots_of(context: TurnContext, tiles: Sequence[str], tellers: Sequence[Player]) -> list[Slot]:
    pairs = enumerate(zip(tiles, tellers, strict=True))
    return [Slot(context.evening.story, index, tile, teller) for index, (tile, teller) in pairs]


def tell_next(context: TurnContext, slots: Sequence[Slot]) -> Flow[bool]:
    """Tells one fork or one tile.

    Returns True after the last tile, which comes early if time runs out.
    """
    index = context.evening.told
    if _needs_a_plot(context):
        context.update(tale=plan_tale(context, slots), invited=None)
        yield PlotChosen(tale_of(context).plot)
    if not _has_time(context, index + 2):
        _drop_open_forks(context)
        slots = slots[: index + 1] if index >= len(context.children) else slots
    tale, slot = tale_of(context), slots[index]
    lines, fork = list(narration.before(context, slots, index)), tale.fork_before(index)
    if fork:
        lines.append(plot_line(tale, f"{fork.name}_line"))
    # After a choice at a fork, "oops" takes back that choice instead.
    if not (fork and fork.chosen and context.undo):
        _let_oops_retell(context, slots, slots[:index])
    if fork and fork.chosen:
        lines.append(chosen := plot_line(tale, f"{fork.chosen}_chosen"))
        yield from for_everyone((chosen, Effect(fork.chosen)))
    else:
        yield from for_everyone(lines)
    if fork and not fork.chosen:
        yield from choose_the_way(context, fork)
        return False
    scene = scene_for(context, slots, index)
    yield KeepNarration(slot.story, index, (*lines, *(scene.meeting,) * (slot.tile == UNKNOWN)))
    yield from _tell_part(context, scene)
    context.forbid_oops()
    context.update(told=index + 1, shelved=True)
    return slot == slots[-1]


def finish(context: TurnContext, slots: Sequence[Slot]) -> Flow[bool]:
    """False if the story was ended or a part was changed instead, and it is still to be heard."""
    if _needs_a_plot(context):  # Its tiles were all told to another plot, which had its own end.
        context.update(tale=replace(plan_tale(context, slots), ended=True))
    _let_oops_retell(context, slots, slots)
    if not tale_of(context).ended:
        yield from _end(context, slots)
        return False
    yield FinishStory(context.evening.story)
    if _has_time(context, len(slots)) and (yield from _changed_a_part(context, slots)):
        return False
    context.asides = {}
    context.update(last_tiles=tuple(slot.tile for slot in slots))
    yield WindDown(not context.setup.daytime)
    yield say("story_begins")
    yield from read_by_id(context, context.evening.story)
    return True


def _needs_a_plot(context: TurnContext) -> bool:
    """A saved story may have none, or one that is no longer there."""
    tale = context.evening.tale
    return tale is None or tale.plot not in context.setup.repertoire.plots


def _drop_open_forks(context: TurnContext) -> None:
    tale = tale_of(context)
    context.update(tale=replace(tale, forks=tuple(fork for fork in tale.forks if fork.chosen)))


def _tell_part(context: TurnContext, scene: Scene) -> Flow[None]:
    slot = scene.slot
    if (seconds := (yield from tell(context, scene))) is None:
        return
    tale = tale_of(context)
    if slot.teller.profile.play_voice_back:
        context.update(tale=replace(tale, quotable=(*tale.quotable, Quotable(slot.index, seconds))))
    if slot.index == tale.new_friend_at:
        yield from friends.ask_the_name(context, slot)


def _end(context: TurnContext, slots: Sequence[Slot]) -> Flow[None]:
    lines = tuple(narration.ending(context, slots))
    yield KeepNarration(context.evening.story, None, lines)
    yield from for_everyone(lines)
    if not context.evening.follows:
        yield from _ask_title(context, slots)
    context.update(tale=replace(tale_of(context), ended=True))


def _let_oops_retell(context: TurnContext, slots: Sequence[Slot], told: Sequence[Slot]) -> None:
    if earlier := [slot.index for slot in told if not slot.teller.is_narrator]:
        context.asides["oops"] = lambda: offer_retake(
            context, scene_for(context, slots, earlier[-1])
        )


def _ask_title(context: TurnContext, slots: Sequence[Slot]) -> Flow[None]:
    """Nobody has to give one. It goes to the child whose turn would have been next."""
    speakers = [
        slot
        for slot in reversed(slots)
        if slot.teller in context.children and slot.teller.profile.answering == "voice"
        if not has_wandered_off(context, slot.teller)
    ]
    if speakers and not context.setup.by_touch and _has_time(context, len(slots)):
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
        yield from tell_again(context, scene_for(context, slots, parts[part].index))
    return part is not None
