"""Plays the rest of an evening in imagination, to learn which lines it will need first."""

import heapq
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from voice_game.conversation import steps
from voice_game.conversation.driver import Conversation, Passage
from voice_game.conversation.evening import Evening
from voice_game.conversation.meaning import Meaning
from voice_game.conversation.steps import ANY_SOUND, Answer, Ask, Record, Reply, Say, Text, Told
from voice_game.languages.wording import Wording, Words

_SECONDS_PER_WORD, _ANSWER_SECONDS, _SENTENCE_SECONDS = 0.4, 2.0, 8.0
_UNTIL_READ_BACK_SECONDS = 60.0
# A line's urgency is the seconds until it is needed, times its doubt.
_OTHER_ANSWER_DOUBT, _MISHAP_DOUBT = 3.0, 6.0
_LEAST_SECONDS = 4.0
_PASSAGES_AFTER_OTHER_ANSWER, _PASSAGES_AFTER_MISHAP = 2, 1
_MOST_OPTIONS = 6
# This limits one imagined evening, in case the usual answers go round in a circle.
_MOST_PASSAGES = 400
_NO_STORY = (
    Meaning("upset"), Meaning("upset", concern="fear"), Meaning("upset", concern="grown-up"),
    Meaning("need"), Meaning("need", concern="bedtime"), Meaning("question"),
)  # fmt: skip


@dataclass(frozen=True)
class ImaginedPoint:
    """A point in an imagined evening: the conversation has just given this passage."""

    conversation: Conversation
    passage: Passage
    wording: Wording
    seconds: float = 0.0  # This counts from the start of this evening, or from now if it has begun.
    evening: Evening[Any] | None = None  # This is the evening as it was at the last checkpoint.
    evenings_on: int = 0
    begins: float = 0.0  # This evening begins so many seconds of play from now.
    doubt: float = 1.0
    passages_left: int = _MOST_PASSAGES

    def urgency(self, more: float = 0.0) -> float:
        return self.begins + self.doubt * (self.seconds + more + _LEAST_SECONDS)


# The conversation so many evenings on, given how the one before ended. None past the last.
LaterEvening = Callable[[int, Evening[Any]], Conversation | None]


class ComingLines:
    """Iterates over lines, the most urgent first, and imagines no further than it is asked to."""

    def __init__(self, later: LaterEvening, branching_seconds: float) -> None:
        """Other answers than the usual are imagined for `branching_seconds` of each evening."""
        self._later = later
        self._branching_seconds = branching_seconds
        self._waiting: list[tuple[float, int, Words | Callable[[], None]]] = []
        self._numbers = itertools.count()

    def __iter__(self) -> Iterator[Words | None]:
        """None marks a step of imagining, after which the caller may rest or give up."""
        while self._waiting:
            *_, entry = heapq.heappop(self._waiting)
            yield entry if isinstance(entry, Words) else entry()

    def add(self, point: ImaginedPoint, *, under_way: bool = False) -> None:
        """A passage that is `under_way` has already asked for its own lines."""
        self._push(point.urgency(), partial(self._imagine, point, under_way))

    def add_for_read_back(self, lines: Sequence[Words], urgency: float = 0.0) -> None:
        for words in lines:
            self._push(urgency + _UNTIL_READ_BACK_SECONDS, words)

    def _push(self, urgency: float, entry: Words | Callable[[], None]) -> None:
        heapq.heappush(self._waiting, (urgency, next(self._numbers), entry))

    def _imagine(self, point: ImaginedPoint, under_way: bool = False) -> None:
        passage, wording, seconds = point.passage, point.wording.copy(), 0.0
        evening = point.evening
        for step in (*passage.steps, passage.request):
            evening = step.evening if isinstance(step, steps.Checkpoint) else evening
            if point.doubt == 1:
                self.add_for_read_back(read_back_lines(step, wording), point.urgency(seconds))
            for words in map(wording.word, spoken_lines(step)):
                if not under_way:
                    self._push(point.urgency(seconds), words)
                seconds += _SECONDS_PER_WORD * len(words.text.split())
        seconds += _SENTENCE_SECONDS if isinstance(passage.request, Record | steps.Play) else 0
        after = replace(
            point,
            wording=wording,
            evening=evening,
            seconds=point.seconds + seconds + _ANSWER_SECONDS,
            passages_left=point.passages_left - 1,
        )
        if after.passages_left > 0 and (reply := _usual_reply(passage.request)):
            self._follow(after, reply)
        elif after.doubt == 1 and evening:
            self._begin_next_evening(after, evening)
        if after.doubt == 1 and after.seconds < self._branching_seconds:
            self._branch(after)

    def _follow(self, point: ImaginedPoint, reply: Reply) -> None:
        def answer() -> None:
            conversation = point.conversation.copy()
            passage = conversation.advance(reply)
            self._imagine(replace(point, conversation=conversation, passage=passage))

        self._push(point.urgency(), answer)

    def _branch(self, point: ImaginedPoint) -> None:
        others, mishaps = _other_replies(point.passage.request)
        for replies, doubt, passages in (
            (others, _OTHER_ANSWER_DOUBT, _PASSAGES_AFTER_OTHER_ANSWER),
            (mishaps, _MISHAP_DOUBT, _PASSAGES_AFTER_MISHAP),
        ):
            for reply in replies:
                self._follow(replace(point, doubt=doubt, passages_left=passages), reply)

    def _begin_next_evening(self, point: ImaginedPoint, evening: Evening[Any]) -> None:
        number = point.evenings_on + 1
        if conversation := self._later(number, evening):
            passage, begins = conversation.advance(), point.urgency()
            self.add(
                ImaginedPoint(conversation, passage, point.wording, 0, evening, number, begins)
            )


def spoken_lines(step: steps.Step) -> list[Say]:
    sounds: Sequence[object] = (step,)
    if isinstance(step, Ask):
        sounds = step.prompt
    elif isinstance(step, Record):
        sounds = (*step.prompt, *step.lead)
    elif isinstance(step, steps.Narrate):
        sounds = (*step.lines, step.answer)
    elif isinstance(step, steps.Quoting):
        sounds = (step.lead, step.tail)
    return [sound for sound in sounds if isinstance(sound, Say)]


def read_back_lines(step: steps.Step, wording: Wording) -> list[Words]:
    """What this step puts in the story without saying it."""
    if isinstance(step, steps.BeginStory):
        return [wording.peek(steps.say("read_title", title=Text(wording.peek(step.title).text)))]
    return []


def _usual_reply(request: steps.Request) -> Reply | None:
    """Replies as a child who moves the game on, or with None where the evening cannot be imagined
    further.
    """
    match request:
        case Record():
            return Told("kept", voiced_seconds=2)
        case Ask(kind="scan") if request.focus != request.default:
            stepping = request.profile.answering == "two-switch"
            return Answer(ANY_SOUND, "next-key") if stepping else Answer()
        case Ask():
            return Answer(request.default if _names_one(request) else ANY_SOUND, "key")
        case steps.BeginStory():
            return steps.StoryBegun("imagined")
        case steps.Browse() if request.story:
            return steps.Covers((steps.Cover(request.story, "", ()),))
        case steps.Play():
            return Answer()
        case _:
            return None


def _other_replies(request: steps.Request) -> tuple[Sequence[Reply], Sequence[Reply]]:
    """Other answers, then mishaps: silence, a word not made out, a command."""
    if isinstance(request, Record):
        others = [Told("other", meaning=meaning) for meaning in _NO_STORY]
        return [Told("brief", voiced_seconds=0.5)], [Told("silence"), Told("skipped"), *others]
    if not isinstance(request, Ask):
        return [], []
    options = request.options[:_MOST_OPTIONS] if _names_one(request) else ()
    picks = [ANY_SOUND] if request.kind == "scan" else [o for o in options if o != request.default]
    commands = [command for command in ("wait", "oops", "stop") if command in request.commands]
    unsure = [Answer(ANY_SOUND, likely=option) for option in options]
    unasked = request.also[:_MOST_OPTIONS] if request.kind == "any" else ()
    mishaps = [Answer(), Answer(ANY_SOUND), *map(Answer, (*commands, *unasked)), *unsure]
    return list(map(Answer, picks)), mishaps


def _names_one(ask: Ask) -> bool:
    """Where any voice would do, a child who is offered several things still names one."""
    return ask.kind == "choice" or (ask.kind == "any" and len(ask.options) > 1)
