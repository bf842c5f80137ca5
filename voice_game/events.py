"""The one stream of events that the terminal, the page and the trace all read."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from voice_game.conversation.steps import EndReason, LightLevel
from voice_game.messages import Message


@dataclass(frozen=True)
class LineSpoken:
    text: str
    # It is a child's sentence or caption, read aloud. Only screens may show it.
    by_a_child: bool = False


@dataclass(frozen=True)
class EffectPlayed:
    name: str
    caption: str


@dataclass(frozen=True)
class SentencePlayed:
    teller: str
    caption: str
    doubtful: bool


@dataclass(frozen=True)
class ViewShown:
    view: Mapping[str, Any]  # Each game decides what this holds, and its view.js draws it.


@dataclass(frozen=True)
class LightChanged:
    level: LightLevel


@dataclass(frozen=True)
class Button:
    id: str
    word: str


@dataclass(frozen=True)
class QuestionOpened:
    """From here a key or a touch answers, even while the prompt is still being spoken."""

    id: int
    kind: str
    topic: str
    player: str | None
    options: tuple[Button, ...]
    commands: tuple[Button, ...]
    focus: str = ""


@dataclass(frozen=True)
class QuestionWithdrawn:
    """It was never listened to, as when a sentence of a read-back plays to its end."""


@dataclass(frozen=True)
class ListeningBegan:
    id: int
    player: str | None
    kind: str
    topic: str
    choices: tuple[str, ...] | None = None
    default: str | None = None
    option: str | None = None
    tile: str | None = None


@dataclass(frozen=True)
class LevelMeasured:
    level: float  # This runs from 0 to 1.


@dataclass(frozen=True)
class AnswerHeard:
    id: int
    answer: str | None


@dataclass(frozen=True)
class CommandHeard:
    command: str


@dataclass(frozen=True)
class StoryBegan:
    plot: str


@dataclass(frozen=True)
class SentenceKept:
    story: str
    index: int


@dataclass(frozen=True)
class Notice:
    """Something that the adult is told in writing, and that is never spoken."""

    text: Message


@dataclass(frozen=True)
class PageServed:
    url: str


@dataclass(frozen=True)
class PairingOffered:
    url: str  # The address holds a code that works once.


@dataclass(frozen=True)
class PhonePaired:
    """It has used the code, and has a secret of its own."""


@dataclass(frozen=True)
class SleepBegan:
    """Sleep sounds are playing, and the microphone is closed."""

    kind: str
    seconds: float


@dataclass(frozen=True)
class EveningEnded:
    reason: EndReason


Event = (
    LineSpoken
    | EffectPlayed
    | SentencePlayed
    | ViewShown
    | LightChanged
    | QuestionOpened
    | QuestionWithdrawn
    | ListeningBegan
    | LevelMeasured
    | AnswerHeard
    | CommandHeard
    | StoryBegan
    | SentenceKept
    | Notice
    | PageServed
    | PairingOffered
    | PhonePaired
    | SleepBegan
    | EveningEnded
)
# Readers run on the game's thread, so none may wait for anything.
EventReader = Callable[[Event], None]


def broadcast(readers: Iterable[EventReader]) -> EventReader:
    everyone = tuple(readers)

    def emit(event: Event) -> None:
        for reader in everyone:
            reader(event)

    return emit
