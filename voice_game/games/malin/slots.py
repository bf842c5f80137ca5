"""The sets of empty cells that one move could fill, and the ways to fill them.

Points depend on the cells alone and a steal moves nothing, so one list of slots, best first,
serves every hand and every steal of a turn.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from voice_game.games.malin.board import ACROSS, DOWN, Cell, Grid, Placed, jokers_agree, run
from voice_game.games.malin.score import bonuses
from voice_game.games.malin.tiles import FULL_LINE, JOKER, TileName, additions


@dataclass(frozen=True, slots=True)
class CellGroup:
    cells: tuple[Cell, ...]
    along: tuple[Cell, ...]  # Tiles already in the move's own line.
    crossing: tuple[tuple[Cell, ...], ...]  # For each cell, those in the line that crosses it.
    points: int


def _slot(
    cells: tuple[Cell, ...], along: tuple[Cell, ...], crossing: tuple[tuple[Cell, ...], ...]
) -> CellGroup:
    lengths = [len(line) + 1 for line in crossing if line]
    if along or len(cells) > 1 or not lengths:
        lengths.append(len(cells) + len(along))
    extra = sum(bonus.points for bonus in bonuses(lengths, len(cells)))
    return CellGroup(cells, along, crossing, sum(lengths) + extra)


def opening_slot(size: int) -> CellGroup:
    """An empty table has no up or down, so the opening is always the same row."""
    return _slot(tuple((x, 0) for x in range(size)), (), ((),) * size)


def slots(grid: Grid) -> list[CellGroup]:
    """Every slot that touches the tiles on the table, from the most points to the fewest."""
    around = {c for x, y in grid for c in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))}
    edge = sorted(around - grid.keys())
    found: dict[tuple[Cell, ...], CellGroup] = {}
    for (dx, dy), other in ((ACROSS, DOWN), (DOWN, ACROSS)):
        crossed = {cell: tuple(c for c in run(grid, cell, other) if c != cell) for cell in edge}
        starts = {(x - n * dx, y - n * dy) for x, y in edge for n in range(FULL_LINE)}
        for x, y in sorted(starts):
            if (x - dx, y - dy) in grid:
                continue
            cells: tuple[Cell, ...] = ()
            along: tuple[Cell, ...] = ()
            crossing: tuple[tuple[Cell, ...], ...] = ()
            for _ in range(FULL_LINE):
                if (x, y) in grid:
                    along += ((x, y),)
                elif len(crossed.get((x, y), ())) < FULL_LINE:
                    cells += ((x, y),)
                    crossing += (crossed.get((x, y), ()),)
                else:
                    break
                x, y = x + dx, y + dy
                if cells and (x, y) not in grid and (along or any(crossing)):
                    found[cells] = _slot(cells, along, crossing)
    return sorted(found.values(), key=lambda slot: -slot.points)


def fillings(
    grid: Grid, hand: tuple[TileName, ...], slot: CellGroup
) -> Iterator[tuple[Placed, ...]]:
    """Each way to fill a slot from a hand, once."""
    if len(slot.cells) > len(hand):
        return
    along = tuple([grid[cell] for cell in slot.along])
    usable = additions(along).intersection(hand)
    if len(usable) < len(slot.cells):
        return
    near_joker = JOKER in along
    # No line repeats a tile, so growing the line also keeps a tile from being used twice.
    lines = [along]
    for crossing in slot.crossing:
        crossed = tuple([grid[cell] for cell in crossing])
        near_joker = near_joker or JOKER in crossed
        choices = sorted(usable & additions(crossed))
        lines = [(*line, tile) for line in lines for tile in choices if tile in additions(line)]
        if not lines:
            return
    for line in lines:
        laid = dict(zip(slot.cells, line[len(along) :], strict=True))
        if not near_joker or jokers_agree({**grid, **laid}):
            yield tuple(Placed(cell, tile) for cell, tile in laid.items())
