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
    # There is a level for each game and child.
    levels: dict[str, str] = field(default_factory=dict)
    recent_pictures: tuple[str, ...] = ()  # The oldest comes first.
    recent_plots: tuple[str, ...] = ()  # The oldest comes first.
    bags_filled: int = 0  # Evenings with the bedtime bag, whose treats take turns.
    # This is the seed of the first of those evenings, if it was given one.
    first_seed: int | None = None
    # This scores how much each child says. See storytelling/levels.py.
    talkativeness: dict[str, int] = field(default_factory=dict)
    replays: dict[str, int] = field(default_factory=dict)  # How often each story was asked for.
    # This scores how well each child plays each game at their level.
    mastery: dict[str, int] = field(default_factory=dict)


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
    world: str = ""  # This is where tonight's story happens.
    follows: str = ""  # The story that it is the next chapter of.
    tale: Tale | None = None  # This is the story's plan, which is made before its first line.
    invited: Quote | None = None  # A friend who has been asked for.
    told: int = 0  # How many of its tiles have their sentence.
    shelved: bool = False  # A story went on the shelf tonight.
    # The good night is said to these tiles of the story last heard.
    last_tiles: tuple[str, ...] = ()
    picked_up: tuple[tuple[str, str], ...] = ()  # Each language and thing that was said back.
    games_played: int = 0
    treats: tuple[str, ...] = ()  # The tiles with an action that are in the bag tonight.
    surprised: bool = False
    attention: Attention = field(default_factory=Attention)
    resumes_offered: tuple[str, ...] = ()  # Games whose saved state was offered tonight.
    version: int = VERSION
