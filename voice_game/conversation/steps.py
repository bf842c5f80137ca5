"""The steps that a conversation yields, and the replies that the host sends back."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from voice_game.conversation.evening import Evening, Player
from voice_game.conversation.meaning import Meaning
from voice_game.conversation.profile import Profile
from voice_game.conversation.tale import Quote

T = TypeVar("T")

ANY_SOUND = "*"
TITLE = -1  # The position of a story's title. Its ending comes after its last sentence.
NTH = "~"  # "cat~2" is the second cat, where two options would otherwise be one.

SECONDS_PER_WORD = 0.4

EndReason = Literal[
    "finished", "read", "stopped", "asleep", "time", "interrupted", "suspended", "no-microphone",
    "no-speaker", "failed", "taught",
]  # fmt: skip
LightLevel = Literal["bright", "dim", "dark"]


@dataclass(frozen=True)
class Text:
    """What a family wrote. It is spoken as it is and traced, but never cached on disk."""

    words: str
    own: bool = True  # Otherwise they are the game's, from a list that holds no forms.


# A string is a noun's id in the language files; a tuple is spoken as a list.
Value = str | int | Text | tuple[str | Text, ...]


@dataclass(frozen=True)
class Say:
    key: str
    values: Mapping[str, Value] = field(default_factory=dict)
    language: str | None = field(default=None, compare=False)  # addressing.py fills this in.


def say(key: str, **values: Value) -> Say:
    return Say(key, values)


@dataclass(frozen=True)
class Effect:
    name: str


@dataclass(frozen=True)
class Pause:
    seconds: float


@dataclass(frozen=True)
class Cue:
    """Play a child's own naming of the picture at this place on the story path."""

    index: int


@dataclass(frozen=True)
class RecordedTitle:
    """Play a story's title in the children's own voice."""

    story: str


@dataclass(frozen=True)
class NewTake:
    """Play the retake that is waiting to be chosen."""


@dataclass(frozen=True)
class Quoting:
    """A line with a child's own words in it. If those are gone, none of it is said."""

    lead: Say
    quote: Quote
    tail: Say | None = None


Sound = Say | Effect | Pause | Cue | RecordedTitle | NewTake


@dataclass(frozen=True)
class Show:
    """What is on the table now, as JSON-able data for whoever draws it."""

    view: Mapping[str, Any]


@dataclass(frozen=True)
class WindDown:
    """From here on the narrator is slower and softer, or no longer so."""

    sleepy: bool


@dataclass(frozen=True)
class Light:
    """How much a screen may shine from here on."""

    level: LightLevel


@dataclass(frozen=True)
class Checkpoint:
    """A turn starts here. `undo` is where "oops" leads."""

    evening: Evening[Any]
    undo: Evening[Any] | None


@dataclass(frozen=True)
class Ask:
    """Play the prompt, which an answer may cut short, and reply with an Answer."""

    kind: Literal["any", "choice", "scan"]
    topic: str
    player: Player | None
    profile: Profile
    prompt: tuple[Sound, ...]
    options: tuple[str, ...]
    default: str
    commands: tuple[str, ...]
    # The question gives up after this much silence. None waits as long as it takes.
    seconds: float | None
    focus: str = ""  # The option that a scan is resting on.
    also: tuple[str, ...] = ()  # These answers are understood, but not offered.
    # These answers are never said or listened for. Only a touch gives them.
    touch: tuple[str, ...] = ()
    # These story titles are the words for some answers in `also`.
    titles: Mapping[str, str] = field(default_factory=dict)
    persistent: bool = False  # Sounds that are no answer are ignored until the time is up.
    brief: bool = False  # Long talk with none of the words in it is taken for someone else's.


@dataclass(frozen=True)
class Answer:
    """`value` is an option, a command, ANY_SOUND for anything else, or None for silence."""

    value: str | None = None
    by: Literal["voice", "key", "next-key"] = "voice"
    likely: str | None = None
    overlapped: bool = False  # It was said over the narrator, so its sound may be damaged.
    unbroken: bool = False  # It was part of a long, unbroken sound.
    crying: bool = False  # When a child is crying there is no answer, and the question waits.
    buried: bool = False  # Picked out of much other talk, so no sign that a child is there.
    # It was missed for being said from too far away. This is reported once an evening.
    far: bool = False
    at: float = 0.0  # Seconds into the evening.


@dataclass(frozen=True)
class Learn:
    """What this child last said, "Did you say…?" aside, is their way of saying this word."""

    child: str
    word: str


@dataclass(frozen=True)
class Slot:
    """One tile's place in a story."""

    story: str
    index: int
    tile: str
    teller: Player
    retake: bool = False  # It waits for a SettleRetake. Any other take joins what is there.


@dataclass(frozen=True)
class Record:
    """Record between two chimes, keep the result at once, and reply with a Told."""

    topic: Literal["sentence", "more", "sound", "cue", "title", "friend"]
    slot: Slot
    prompt: tuple[Sound, ...]
    commands: tuple[str, ...]
    seconds: float | None
    lead: tuple[Say, ...] = ()  # Spoken last, and kept as the start of the sentence.
    scene: tuple[Say, ...] = ()  # These lines were already spoken, and are kept before the lead.
    keep_name: bool = False  # A parent has agreed that a cue's words may name an own tile.
    pictures: tuple[str, ...] = ()  # With no microphone, a touch on one of these answers.


@dataclass(frozen=True)
class Told:
    """`skipped` is a key or a touch in place of any speech. `other` is no part of the story."""

    outcome: Literal["kept", "brief", "long", "silence", "skipped", "command", "other"]
    command: str = ""
    by: Literal["voice", "key"] = "voice"
    crying: bool = False
    voiced_seconds: float = 0.0
    typed_words: int = 0
    meaning: Meaning = field(default_factory=Meaning)
    name_kept: bool = False
    picked: str = ""  # One of the step's pictures, with the outcome `skipped`.
    at: float = 0.0

    @property
    def seconds(self) -> float:
        """How long it takes to say."""
        return self.voiced_seconds + SECONDS_PER_WORD * self.typed_words


@dataclass(frozen=True)
class Narrate:
    """Speak these lines and keep them as a tile's sentence."""

    slot: Slot
    lines: tuple[Say, ...]
    scene: tuple[Say, ...] = ()  # These were already spoken, and are kept before `lines`.
    answer: Say | None = None  # Spoken last: the picture that the child picked.


@dataclass(frozen=True)
class KeepNarration:
    """These lines come before the tile at this place, or with None after the last one."""

    story: str
    before: int | None
    lines: tuple[Say | Quoting, ...]


@dataclass(frozen=True)
class NameFriend:
    """This sentence brought in a friend, whose name was picked and not recorded."""

    slot: Slot
    name: Say


@dataclass(frozen=True)
class PlotChosen:
    plot: str


@dataclass(frozen=True)
class SettleRetake:
    """The waiting retake replaces the tile's sentence if it is `chosen`, and is dropped if not."""

    slot: Slot
    chosen: bool


@dataclass(frozen=True)
class BeginStory:
    """Reply with a StoryBegun."""

    title: Say
    world: str = ""
    follows: str = ""


@dataclass(frozen=True)
class StoryBegun:
    story: str


@dataclass(frozen=True)
class FinishStory:
    story: str


@dataclass(frozen=True)
class Cover:
    """What a conversation may know of a story on the shelf."""

    story: str
    title: str
    tiles: tuple[str, ...]
    world: str = ""
    chapter: int = 1
    own_title: bool = False  # The children or a parent gave it.
    recorded_title: bool = False
    title_is_guess: bool = False
    # These three are only given for the story that may be carried on.
    book_title: str = ""  # The title of its first chapter.
    cast: tuple[str, ...] = ()  # The pictures of its last chapters.
    # Each answer that can be quoted has its index and tile here, best first.
    quotable: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True)
class Covers:
    found: tuple[Cover, ...]


@dataclass(frozen=True)
class Browse:
    """Reply with Covers: this story's, or those of the recent ones, newest first."""

    story: str = ""


@dataclass(frozen=True)
class Play:
    """Play a story's title, a sentence or its ending. Reply with an Answer: a command, or None."""

    story: str
    position: int
    narrated: bool
    commands: tuple[str, ...]


@dataclass(frozen=True)
class Sleep:
    """The last good night has been said. Sleep sounds may follow, with the microphone closed."""

    world: str


@dataclass(frozen=True)
class SwitchLanguage:
    """The evening begins again in this one."""

    code: str


@dataclass(frozen=True)
class End:
    reason: EndReason


Request = Ask | Record | BeginStory | Browse | Play | SwitchLanguage | End
Reply = Answer | Told | StoryBegun | Covers
# These need no reply.
Keeping = Narrate | KeepNarration | NameFriend | SettleRetake | FinishStory
Statement = (
    Sound | Quoting | Keeping | Show | PlotChosen | WindDown | Light | Checkpoint | Sleep | Learn
)
Step = Statement | Request
Flow = Generator[Step, Any, T]
