"""A question, and putting it once."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from voice_game.conversation.context import Crying, TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import ANY_SOUND, Answer, Ask, Flow, Sound

COMMANDS = ("again", "help", "need", "wait", "oops", "stop")
YES_NO = ("yes", "no")
_QUESTIONS_PER_WORD, _SECONDS_PER_WORD = 4, 60.0
_SILENCE_SECONDS = {"normal": 8.0, "more": 16.0, "unlimited": None}


@dataclass(frozen=True)
class Question:
    topic: str
    player: Player | None
    prompt: tuple[Sound, ...]
    options: tuple[str, ...]
    default: str = ""  # What the narrator picks for a silent child; the first option if empty.
    help: tuple[Sound, ...] = ()
    # How a scan presents an option, where its name is not enough.
    describe: Mapping[str, tuple[Sound, ...]] = field(default_factory=dict)
    also: tuple[str, ...] = ()  # Answers that are understood without being offered.
    touch: tuple[str, ...] = ()  # Answers that have no word, such as a place on the page.
    # These story titles are the words for some answers in `also`.
    titles: Mapping[str, str] = field(default_factory=dict)
    reminder: tuple[Sound, ...] = ()  # For a silent child, where the options' names would not do.
    silence_answers: bool = False  # Saying nothing is a fair way to give the default.
    deaf_to: tuple[str, ...] = ()  # Commands that one of the options seems to be mistaken for.

    @property
    def fallback(self) -> str:
        return self.default or self.options[0]

    def accepts(self, value: str | None) -> bool:
        return value in (*self.options, *self.also, *self.touch)


def silence_seconds(profile: Profile) -> float | None:
    return _SILENCE_SECONDS[profile.patience]


def means(context: TurnContext, profile: Profile) -> str:
    """What a child answers with, as the ending of the lines that say so.

    With no microphone that is a key, unless the page's own lines ask for a touch.
    """
    if not (context.setup.has_microphone or context.setup.by_touch):
        return "key"
    return {"voice": "word", "any-sound": "sound"}.get(profile.answering, "key")


def commands_for(context: TurnContext, question: Question) -> tuple[str, ...]:
    known = dict.fromkeys((*COMMANDS, *context.asides))
    return tuple(each for each in known if not (question.accepts(each) or each in question.deaf_to))


def put(
    context: TurnContext, question: Question, kind: Literal["any", "choice", "scan"], **changes: Any
) -> Flow[Answer]:
    """Ask once, with `changes` to the Ask, and note what the answer shows of who is there."""
    profile = context.profile(question.player)
    ask = Ask(
        kind=kind,
        topic=question.topic,
        player=question.player,
        profile=profile,
        prompt=question.prompt,
        options=question.options,
        default=question.fallback,
        commands=commands_for(context, question),
        seconds=silence_seconds(profile),
        also=question.also,
        touch=question.touch,
        titles=question.titles,
    )
    answer: Answer = yield replace(ask, **changes)
    unbroken = context.evening.attention.unbroken_sounds + 1 if answer.unbroken else 0
    context.notice(seconds=answer.at, unbroken_sounds=unbroken)
    if answer.crying:
        raise Crying(question.player)
    if answer.value is not None:
        note_sound_from(context, question.player)
    if answer.by != "voice":
        note_someone_is_there(context)
    elif answer.value not in (None, ANY_SOUND) and not answer.buried:
        note_known_word(context)
    elif answer.value is not None and kind == "choice":
        context.notice(misses=context.evening.attention.misses + 1)
    return answer


def note_sound_from(context: TurnContext, player: Player | None) -> None:
    others = (
        each for each in context.evening.attention.wandered if not player or each != player.id
    )
    context.notice(silent_questions=0, wandered=tuple(others))


def note_known_word(context: TurnContext) -> None:
    """A television hits on a word now and then, so one word is only some of the proof."""
    attention = context.evening.attention
    context.notice(
        unproven_questions=max(0, attention.unproven_questions - _QUESTIONS_PER_WORD),
        proven_at=min(attention.seconds, attention.proven_at + _SECONDS_PER_WORD),
    )


def note_someone_is_there(context: TurnContext) -> None:
    now = context.evening.attention.seconds
    context.notice(silent_questions=0, unproven_questions=0, proven_at=now, misses=0)
