"""What a conversation works with: the family's set-up and the evening so far."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voice_game.conversation.evening import Evening, Player
from voice_game.conversation.game import Game
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import Cover, EndReason, Flow, Say
from voice_game.conversation.tale import Friend, Repertoire

# Roughly what telling a short story and hearing it back takes.
_ENDING_SECONDS = 330.0


@dataclass(frozen=True)
class EveningSetup:
    """What stays the same all evening."""

    games: Mapping[str, Game]
    usual: Profile = field(default_factory=Profile)
    children: tuple[Profile, ...] = ()
    game: str = ""  # Named on the command line: played once, with no menu.
    players: int | None = None
    replay: str = ""  # If this names a story, the evening only reads it.
    narrated: bool = False
    teacher: Profile | None = None  # A child whose own words are to be learnt, and nothing else.
    saved: tuple[Evening[Any], ...] = ()  # At most one for each game, the latest first.
    last_story: Cover | None = None  # The newest on the shelf when the evening began.
    has_microphone: bool = True
    by_touch: bool = False  # The page is the only way to answer, so nothing can be typed.
    daytime: bool = False
    time_limit: float | None = None  # This is in seconds.
    # These are the games' own settings, where a parent has set them.
    options: Mapping[str, str] = field(default_factory=dict)
    own_pictures: tuple[str, ...] = ()
    messages: Mapping[str, str] = field(default_factory=dict)  # Each effect, and who it is from.
    # Each world has its pictures here.
    worlds: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # For each tile, the pictures that answer its first question.
    picture_answers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    repertoire: Repertoire = field(default_factory=Repertoire)
    friends: tuple[Friend, ...] = ()  # The newest comes first.
    most_games: int = 0  # This limits the games in one evening, unless it is 0.
    other_languages: tuple[str, ...] = ()


class Ended(Exception):
    """The evening ends before its game does; the last checkpoint is what is saved."""

    def __init__(self, reason: EndReason) -> None:
        self.reason = reason


class Crying(Exception):
    """The turn is left where it is, and starts afresh after a rest."""

    def __init__(self, player: Player | None) -> None:
        self.player = player


class Restart(Exception):
    """The evening has changed under the turn, which starts afresh from it."""


@dataclass
class TurnContext:
    """One turn's working copy of the evening."""

    setup: EveningSetup
    evening: Evening[Any]
    undo: Evening[Any] | None = None
    # The game's own commands for this turn, such as "need" or "hint".
    asides: dict[str, Callable[[], Flow[None]]] = field(default_factory=dict)

    def update(self, **changes: Any) -> None:
        self.evening = replace(self.evening, **changes)

    def remember(self, **changes: Any) -> None:
        self.update(memory=replace(self.evening.memory, **changes))

    def notice(self, **changes: Any) -> None:
        self.update(attention=replace(self.evening.attention, **changes))

    def allow_oops(self) -> None:
        """Call after a choice and before acting on it: "oops" then returns to this point."""
        self.undo = self.evening

    def forbid_oops(self) -> None:
        self.undo = None

    def offer_change(self, command: str, change: Callable[["TurnContext"], Flow[None]]) -> None:
        """Add a command that changes who plays or how, after which the turn starts afresh."""

        def obey() -> Flow[None]:
            self.asides = {}
            yield from change(self)
            raise Restart

        self.asides[command] = obey

    def is_new(self, rule: str, times: int = 1) -> bool:
        """Whether a rule still needs explaining. Asking counts as explaining it once."""
        taught = self.evening.memory.taught
        if taught.get(rule, 0) >= times:
            return False
        self.remember(taught={**taught, rule: taught.get(rule, 0) + 1})
        return True

    def times_before(self, thing: str) -> int:
        """How often it has come up on any evening. Asking counts as once more."""
        taught = self.evening.memory.taught
        self.remember(taught={**taught, thing: taught.get(thing, 0) + 1})
        return taught.get(thing, 0)

    def teach(self, line: Say, times: int = 1) -> Generator[Say, Any, None]:
        if self.is_new(line.key, times):
            yield line

    def profile(self, player: Player | None) -> Profile:
        """A question to everyone is put in the way that the youngest can answer."""
        if player:
            return player.profile
        present = [each.profile for each in self.children]
        return (*present, *self.setup.children, self.setup.usual)[0]

    @property
    def children(self) -> tuple[Player, ...]:
        return tuple(p for p in self.evening.players if not p.is_narrator and not p.away)

    @property
    def is_late(self) -> bool:
        """Only enough of the time limit is left for an ending."""
        limit = self.setup.time_limit
        if limit is None:
            return False
        return self.evening.attention.seconds >= max(limit / 4, limit - _ENDING_SECONDS)

    def has_time_for(self, seconds: float) -> bool:
        limit = self.setup.time_limit
        return limit is None or self.evening.attention.seconds + seconds < limit
