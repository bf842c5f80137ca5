"""Saying where a cell is without coordinates: "above the red leaf"."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from voice_game.games.malin.board import Cell, Grid
from voice_game.games.malin.tiles import TileName

Side = Literal["right", "left", "below", "above"]
SIDES: dict[Side, Cell] = {"right": (1, 0), "left": (-1, 0), "below": (0, 1), "above": (0, -1)}


@dataclass(frozen=True)
class Landmark:
    """The cell meant is on this side of this tile."""

    tile: TileName
    side: Side
    # Tiles have copies, so cells can share a description. Those are counted from 1, top first.
    nth: int | None = None


def _around(grid: Grid, cell: Cell) -> list[Landmark]:
    beside = {side: (cell[0] - dx, cell[1] - dy) for side, (dx, dy) in SIDES.items()}
    return [Landmark(grid[other], side) for side, other in beside.items() if other in grid]


def landmarks(grid: Grid, cells: Iterable[Cell]) -> dict[Cell, Landmark | None]:
    """A different landmark for each cell that has a neighbour, in reading order."""
    options = {cell: _around(grid, cell) for cell in sorted(cells, key=lambda cell: cell[::-1])}
    shared = Counter(mark for marks in options.values() for mark in marks)
    result: dict[Cell, Landmark | None] = {}
    for cell, marks in options.items():
        mark = min(marks, key=shared.__getitem__, default=None)
        if mark and shared[mark] > 1:
            alike = [other for other in options if mark in options[other]]
            mark = replace(mark, nth=alike.index(cell) + 1)
        result[cell] = mark
    return result
