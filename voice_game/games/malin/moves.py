"""Whole moves, found lazily, since two jokers can allow 200,000."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from voice_game.games.malin.board import Cell, as_grid
from voice_game.games.malin.slots import CellGroup, fillings, opening_slot, slots
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER, longest_lines


def open_slots(view: View) -> list[CellGroup]:
    if view.board:
        return slots(as_grid(view.board))
    return [opening_slot(len(longest_lines(view.hand)[0]))]


def steal_choices(view: View, count: int) -> Iterable[tuple[Cell, ...]]:
    """The sets of `count` tiles that the player's jokers could take."""
    if count > view.hand.count(JOKER):
        return ()
    return combinations(sorted(each.cell for each in view.board if each.tile != JOKER), count)


def layings(
    view: View, among: Iterable[CellGroup], steals: tuple[Cell, ...] = ()
) -> Iterator[Move]:
    """The moves that make these steals and fill one of these slots, in the slots' order."""
    grid, hand = view.after(Move(steals))
    for slot in among:
        for laid in fillings(grid, hand, slot):
            yield Move(steals, laid)


def is_stuck(view: View) -> bool:
    """No tile can be laid without a steal, and nobody is made to steal."""
    return not any(layings(view, open_slots(view)))


def ways_out(view: View) -> list[Move]:
    """What a stuck player may do: any exchange that the pile can meet, or else pass."""
    sizes = range(1, min(len(view.hand), view.pile_size) + 1)
    choices = {tiles for size in sizes for tiles in combinations(sorted(view.hand), size)}
    return [Move(exchanged=tiles) for tiles in sorted(choices)] or [Move()]


def is_legal(view: View, move: Move) -> bool:
    """The order of the steals, and of the tiles, does not matter."""
    steals, laid = tuple(sorted(move.steals)), tuple(sorted(move.laid))
    tidy = Move(steals, laid, tuple(sorted(move.exchanged)))
    if not laid:
        return tidy in ways_out(view) and is_stuck(view)
    if steals not in steal_choices(view, len(steals)):
        return False
    cells = tuple(each.cell for each in laid)
    return tidy in layings(view, (slot for slot in open_slots(view) if slot.cells == cells), steals)
