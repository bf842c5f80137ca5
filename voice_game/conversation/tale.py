"""The plots that a story can follow, and where tonight's story stands in its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

MiddlePart = Literal["stage", "own", "trouble"]
Pair = tuple[str, str]


@dataclass(frozen=True)
class Plot:
    """The contents of a plot.toml, which docs/contributors/plots.md describes."""

    middle: tuple[MiddlePart, ...]
    early: tuple[Pair, ...]
    late: tuple[Pair, ...]
    # Each part is completed by this kind of picture.
    answers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Repertoire:
    """All that stories are made from, apart from their words."""

    plots: Mapping[str, Plot] = field(default_factory=dict)
    characters: frozenset[str] = frozenset()  # The pictures that can talk and come along.
    pictures_by_kind: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Quote:
    """Points to a child's words, so that erasing them in one place erases them everywhere."""

    story: str  # In a stored story, empty for that story itself.
    index: int
    # A recap is the answer with its question. A friend is the name given with that sentence.
    what: Literal["answer", "recap", "friend"] = "answer"


@dataclass(frozen=True)
class Friend:
    name: Quote
    child: str  # The name of whoever invented them, and that child's animal.
    animal: str


@dataclass(frozen=True)
class Fork:
    before: int  # The place on the path of the tile that it leads to.
    name: str  # Such as "early_2", the second pair of the early fork.
    options: Pair
    chosen: str = ""


@dataclass(frozen=True)
class Quotable:
    index: int
    seconds: float


@dataclass(frozen=True)
class Tale:
    """Everything that the narrator's lines depend on, so that a part can be told again alike."""

    plot: str
    times_told: int  # This counts how often the plot was told on earlier nights.
    heroes: tuple[str, ...]
    # This counts how often each tile of the path came in earlier stories.
    times_met: tuple[int, ...]
    first: int = 0  # The tile at which the plot begins.
    forks: tuple[Fork, ...] = ()
    old_cast: tuple[str, ...] = ()  # The pictures of earlier chapters.
    friend: Quote | None = None  # This made-up friend visits tonight.
    new_friend_at: int | None = None
    quotable: tuple[Quotable, ...] = ()
    ended: bool = False

    def fork_before(self, index: int) -> Fork | None:
        return next((fork for fork in self.forks if fork.before == index), None)
