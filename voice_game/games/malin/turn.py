"""A turn entered one step at a time, by ear or by touch.

The turn so far is a `Move`, starting from `Move()`. Each option carries the turn that choosing
it leads to, and `rules.play` finishes a turn that `may_end`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from voice_game.games.malin.board import Cell, Placed
from voice_game.games.malin.landmarks import Landmark, landmarks
from voice_game.games.malin.moves import is_legal, is_stuck, layings, open_slots, steal_choices
from voice_game.games.malin.score import Line, Score, lines_through
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER, TileName

# A conversation is replayed for each reply that it imagines, so searches keep their results.
REMEMBERED = 64


@dataclass(frozen=True)
class Steal:
    cell: Cell
    tile: TileName
    lines: tuple[Line, ...]  # These are the lines that the tile now lies in.
    landmark: Landmark | None  # Tells it from the tile's other copies; None for a lone tile.
    turn: Move


@dataclass(frozen=True)
class Place:
    cell: Cell
    lines: tuple[Line, ...]  # Those that this tile would be in.
    score: Score  # This is what the whole turn would score if it ended here.
    landmark: Landmark | None  # Tells it from the tile's other places; None on an empty table.
    turn: Move


def steals(view: View, turn: Move, tile: TileName | None = None) -> Iterator[Steal]:
    """The steals that can be followed by laying a tile: all of them, or those of one tile."""
    grid, hand = view.after(turn)
    if turn.laid or turn.exchanged or JOKER not in hand:
        return
    # Whenever several tiles can be laid, one of them can be laid alone.
    singles = [slot for slot in open_slots(view) if len(slot.cells) == 1]
    for wanted in sorted(set(grid.values()) - {JOKER}):
        if tile not in (None, wanted):
            continue
        copies = [cell for cell in grid if grid[cell] == wanted]
        for cell, landmark in landmarks(grid, copies).items():
            taken = (*turn.steals, cell)
            # The first of two steals may be of no use until the second is made.
            further = (more for more in steal_choices(view, len(taken) + 1) if cell in more)
            if any(layings(view, singles, taken)) or any(
                any(layings(view, singles, more)) for more in further
            ):
                yield Steal(cell, wanted, lines_through(grid, [cell]), landmark, Move(taken))


@lru_cache(REMEMBERED)
def _next_tiles(view: View, turn: Move) -> set[Placed]:
    if turn.exchanged:
        return set()
    so_far, count = set(turn.laid), len(turn.laid)
    if not view.board:
        # The opening has to reach its full length, so it is built from left to right.
        openings = (move.laid for move in layings(view, open_slots(view)))
        return {each for laid in openings if so_far <= set(laid) for each in laid[count:][:1]}
    # Any move can be built outwards from where it touches the table, each step a move itself.
    cells = {each.cell for each in turn.laid}
    longer = (s for s in open_slots(view) if len(s.cells) == count + 1 and cells < set(s.cells))
    moves = (set(move.laid) for move in layings(view, longer, turn.steals))
    return {each for laid in moves if so_far < laid for each in laid - so_far}


def layable(view: View, turn: Move) -> tuple[TileName, ...]:
    """The tiles in hand that have a place now."""
    return tuple(sorted({each.tile for each in _next_tiles(view, turn)}))


@lru_cache(REMEMBERED)
def places(view: View, turn: Move, tile: TileName) -> tuple[Place, ...]:
    """Where a tile can go next, best first."""
    cells = [each.cell for each in _next_tiles(view, turn) if each.tile == tile]
    found = []
    for cell, landmark in landmarks(view.after(turn)[0], cells).items():
        longer = replace(turn, laid=(*turn.laid, Placed(cell, tile)))
        score = view.score(longer)
        lines = tuple(line for line in score.lines if cell in line.cells)
        found.append(Place(cell, lines, score, landmark, longer))
    return tuple(sorted(found, key=lambda place: -place.score.points))


@lru_cache(REMEMBERED)
def exchanges(view: View, turn: Move) -> dict[TileName, Move]:
    """The tiles that a stuck player can add to an exchange, and the turn that each leads to."""
    if turn.steals or turn.laid or len(turn.exchanged) >= view.pile_size or not is_stuck(view):
        return {}
    return {tile: Move(exchanged=(*turn.exchanged, tile)) for tile in view.after(turn)[1]}


@lru_cache(REMEMBERED)
def may_end(view: View, turn: Move) -> bool:
    """Ending a turn with nothing in it is a pass."""
    return is_legal(view, turn)
