"""An evening as one frozen value, which can be saved, resumed or gone back to."""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from voice_game.conversation.chance import Chance
from voice_game.conversation.profile import Profile
from voice_game.conversation.tale import Quote, Tale

GameState = TypeVar("GameState")
Phase = Literal["greet", "resume", "menu", "games", "shelf", "join", "set-up", "play", "after"]

VERSION = 1


@dataclass(frozen=True)
class Player:
    animal: str
    size: Literal["", "big", "little"] = ""  # Tells apart two children with one animal.
    profile: Profile = field(default_factory=Profile)
    is_narrator: bool = False
    away: bool = False

    @property
    def key(self) -> str:
        """What the child is remembered by."""
        return self.profile.name or self.id

    @property
    def id(self) -> str:
        """The noun by which the narrator calls this player."""
        return f"{self.size}-{self.animal}" if self.size else self.animal


@dataclass(frozen=True)
class Memory:
    """What outlives the evening."""

    players: tuple[Player, ...] = ()
    taught: dict[str, int] = field(default_factory=dict)  # How often each thing was brought up.
    levels: dict[str, str] = field(default_factory=dict)  # By game and child.
    recent_pictures: tuple[str, ...] = ()  # Oldest first.
    recent_plots: tuple[str, ...] = ()  # Likewise.
    bags_filled: int = 0  # Evenings with the bedtime bag, whose treats take turns.
    first_seed: int | None = None  # If the first of those evenings was given one.
    talkativeness: dict[str, int] = field(default_factory=dict)  # By child: see storytelling.
    replays: dict[str, int] = field(default_factory=dict)  # How often each story was asked for.
    mastery: dict[str, int] = field(default_factory=dict)  # Of their level, by game and child.


@dataclass(frozen=True)
class Attention:
    """Signs that the children are still there. "Oops" does not turn these back."""

    seconds: float = 0.0
    silent_questions: int = 0
    unproven_questions: int = 0  # Answered by some sound, but by no known word or key.
    proven_at: float = 0.0
    unbroken_sounds: int = 0
    wandered: tuple[str, ...] = ()  # Players who stayed silent even after being coaxed.
    misses: int = 0  # Choices that got a voice with no known word, since the last full proof.


@dataclass(frozen=True)
class Evening(Generic[GameState]):
    chance: Chance
    memory: Memory = field(default_factory=Memory)
    stage: Phase = "greet"
    game: str = ""
    players: tuple[Player, ...] = ()
    table: GameState | None = None  # The game's own state.
    not_playing: tuple[str, ...] = ()  # Children who were asked for while the players gather.
    story: str = ""  # The id of the story being told.
    world: str = ""  # Where it happens.
    follows: str = ""  # The story that it is the next chapter of.
    tale: Tale | None = None  # How it goes, from its first line on.
    invited: Quote | None = None  # A friend who has been asked for.
    told: int = 0  # How many of its tiles have their sentence.
    shelved: bool = False  # A story went on the shelf tonight.
    last_tiles: tuple[str, ...] = ()  # Of the story last heard, to say good night to.
    picked_up: tuple[tuple[str, str], ...] = ()  # Each language and thing that was said back.
    games_played: int = 0
    treats: tuple[str, ...] = ()  # The tiles with an action that are in the bag tonight.
    surprised: bool = False
    attention: Attention = field(default_factory=Attention)
    resumes_offered: tuple[str, ...] = ()  # Games whose saved state was offered tonight.
    version: int = VERSION
