"""Finding the moves worth the most, within a fixed amount of work."""

from collections.abc import Iterator

from voice_game.games.malin.board import Cell
from voice_game.games.malin.moves import open_slots, steal_choices, ways_out
from voice_game.games.malin.slots import CellGroup, fillings
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER, longest_lines

# Work is counted in slots tried. Preparing a steal costs about as much as this many.
STEAL_WORK = 15
WORK = 40_000


def _promising_steals(view: View) -> Iterator[tuple[Cell, ...]]:
    """Fewest jokers first; among pairs, those that leave the longest line in hand."""
    yield from steal_choices(view, 0)
    yield from steal_choices(view, 1)
    tile_at = {each.cell: each.tile for each in view.board}
    yield from sorted(
        steal_choices(view, 2),
        key=lambda pair: -len(longest_lines([*view.hand, *map(tile_at.__getitem__, pair)])[0]),
    )


def improving_moves(
    view: View, among: list[CellGroup], work: float = WORK
) -> list[tuple[int, Move]]:
    """Moves with their points, each worth more than the last and using no fewer jokers."""
    found: list[tuple[int, Move]] = []
    best = 0
    for steals in _promising_steals(view):
        grid, hand = view.after(Move(steals))
        layable = len(longest_lines(hand)[0])
        work -= STEAL_WORK
        for slot in among:
            if slot.points <= best:
                break
            if len(slot.cells) <= layable:
                work -= 1
                if laid := next(fillings(grid, hand, slot), None):
                    best = slot.points
                    found.append((best, Move(steals, laid)))
        if work <= 0:
            break
    return found


def best_move(view: View, work: float = WORK) -> Move:
    """The move worth the most points, spending no joker that gains nothing."""
    found = improving_moves(view, open_slots(view), work)
    return found[-1][1] if found else way_out(view)


def way_out(view: View) -> Move:
    """For a stuck player: change as many tiles as can be, but keep jokers; or pass."""
    return max(ways_out(view), key=lambda m: (JOKER not in m.exchanged, len(m.exchanged)))
