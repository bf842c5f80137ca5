"""What a move is worth, item by item, so that it can be counted aloud."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from voice_game.games.malin.board import DIRECTIONS, Cell, Grid, run
from voice_game.games.malin.tiles import FULL_HAND, FULL_LINE, Kind, TileName, kind_of

LINE_OF_FOUR = 4  # "Le coup du Malin".
WHOLE_HAND = 2  # "Malin ma Ligne".


@dataclass(frozen=True)
class Line:
    cells: tuple[Cell, ...]
    tiles: tuple[TileName, ...]
    kind: Kind
    points: int


@dataclass(frozen=True)
class Bonus:
    name: Literal["line-of-four", "whole-hand"]
    points: int


@dataclass(frozen=True)
class Score:
    lines: tuple[Line, ...] = ()  # The longest comes first.
    bonuses: tuple[Bonus, ...] = ()

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines) + sum(b.points for b in self.bonuses)


def bonuses(line_lengths: Iterable[int], laid: int) -> tuple[Bonus, ...]:
    earned = [Bonus("line-of-four", LINE_OF_FOUR) for size in line_lengths if size == FULL_LINE]
    if laid == FULL_HAND:
        earned.append(Bonus("whole-hand", WHOLE_HAND))
    return tuple(earned)


def lines_through(grid: Grid, cells: Sequence[Cell]) -> tuple[Line, ...]:
    """Each line through these cells of a valid table, once."""
    runs = {run(grid, cell, direction) for cell in cells for direction in DIRECTIONS}
    lines = []
    for line in sorted(runs, key=lambda line: (-len(line), line)):
        if len(line) > 1 or len(grid) == 1:
            tiles = tuple(grid[cell] for cell in line)
            kind = kind_of(tiles)
            assert kind is not None
            lines.append(Line(line, tiles, kind, len(line)))
    return tuple(lines)


def score_cells(grid: Grid, laid: Sequence[Cell]) -> Score:
    """The score for the tiles just laid in these cells."""
    lines = lines_through(grid, laid)
    return Score(lines, bonuses((len(line.tiles) for line in lines), len(laid)))
