"""The tiles on the table, the lines they lie in, and what the jokers may stand for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from voice_game.games.malin.tiles import JOKER, TileName, additions

Cell = tuple[int, int]  # Column and row; rows count downwards.
Grid = Mapping[Cell, TileName]

ACROSS, DOWN = (1, 0), (0, 1)
DIRECTIONS = (ACROSS, DOWN)


@dataclass(frozen=True, order=True)
class Placed:
    cell: Cell
    tile: TileName


def as_grid(placed: Iterable[Placed]) -> dict[Cell, TileName]:
    return {each.cell: each.tile for each in placed}


def run(grid: Grid, cell: Cell, direction: Cell) -> tuple[Cell, ...]:
    """The unbroken run through a cell, counting that cell even if it is empty."""
    (x, y), (dx, dy) = cell, direction
    while (x - dx, y - dy) in grid:
        x, y = x - dx, y - dy
    cells = []
    while (x, y) == cell or (x, y) in grid:
        cells.append((x, y))
        x, y = x + dx, y + dy
    return tuple(cells)


def fitting(grid: Grid, cell: Cell) -> frozenset[TileName]:
    """The tiles that suit both lines through a cell, taking any other joker to be anything."""
    row, column = (
        additions(tuple([grid[other] for other in run(grid, cell, direction) if other != cell]))
        for direction in DIRECTIONS
    )
    return row & column


def ends(line: Sequence[Cell]) -> tuple[Cell, Cell]:
    """The cells that a run grows into. A lone tile is taken for a row."""
    (x, y), (last_x, last_y) = line[0], line[-1]
    dx, dy = DOWN if last_y > y else ACROSS
    return (x - dx, y - dy), (last_x + dx, last_y + dy)


def growths(grid: Grid, line: Sequence[Cell], tiles: Iterable[TileName]) -> list[Placed]:
    """Each way to make a run longer with one of these tiles."""
    return [
        Placed(end, tile)
        for end in ends(line)
        for tile in sorted(fitting(grid, end).intersection(tiles))
        if jokers_agree({**grid, end: tile})
    ]


def jokers_agree(grid: Grid) -> bool:
    """Whether some choice of tiles for the jokers suits all their lines at once."""
    jokers = [cell for cell, tile in grid.items() if tile == JOKER]
    if len(jokers) < 2:
        return all(fitting(grid, cell) for cell in jokers)
    first, second = jokers
    return any(fitting({**grid, first: face}, second) for face in fitting(grid, first))
