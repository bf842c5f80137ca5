"""Moves to offer to a child."""

from collections.abc import Iterator
from functools import lru_cache

from voice_game.games.malin.moves import layings, open_slots, steal_choices
from voice_game.games.malin.search import best_move, way_out
from voice_game.games.malin.slots import CellGroup
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import TileName
from voice_game.games.malin.turn import REMEMBERED, Place, Steal, places, steals

# What it costs, in points, to have more to say and to remember.
TILE_COST = 0.6
STEAL_COST = 2.5


def _tiles(move: Move) -> set[TileName]:
    return {each.tile for each in move.laid}


def _simple_moves(view: View) -> Iterator[tuple[float, Move]]:
    """Moves with their worth: all without a steal, and the best that lays each stolen tile."""
    among = open_slots(view)
    worth = {slot.cells: slot.points - TILE_COST * len(slot.cells) for slot in among}
    among.sort(key=lambda slot: -worth[slot.cells])
    tile_at = {each.cell: each.tile for each in view.board}
    moves = list(layings(view, among))
    for steal in steal_choices(view, 1):
        using = (m for m in layings(view, among, steal) if tile_at[steal[0]] in _tiles(m))
        if move := next(using, None):
            moves.append(move)
    for move in moves:
        yield worth[tuple(each.cell for each in move.laid)] - STEAL_COST * len(move.steals), move


@lru_cache(REMEMBERED)
def suggest(view: View) -> tuple[Move, ...]:
    """Two good moves that are short to say and lay different tiles; one, if there is no other.

    Where possible each lays a tile that the other does not, so that a child can choose by naming
    it. A steal is offered only when it is worth explaining, and never two.
    """
    ranked = [move for _, move in sorted(_simple_moves(view), key=lambda pair: -pair[0])]
    if not ranked:
        return (way_out(view),)
    first, tiles = ranked[0], _tiles(ranked[0])
    others = [move for move in ranked if _tiles(move) != tiles]
    apart = [move for move in others if tiles - _tiles(move) and _tiles(move) - tiles]
    return (first, *(apart or others)[:1])


def hint(view: View) -> Move:
    """The move worth the most points; `view.score(move)` says why."""
    return best_move(view)


@lru_cache(REMEMBERED)
def best_ending(view: View, turn: Move) -> Move:
    """The move worth the most points that begins with this turn so far."""
    if turn == Move():
        return hint(view)
    if turn.exchanged:
        return turn
    pairs = () if turn.laid else steal_choices(view, 2)
    further = (Move(pair) for pair in pairs if set(turn.steals) < set(pair))
    among = open_slots(view)
    endings = (_best_laying(view, among, start) for start in (turn, *further))
    return max(filter(None, endings), key=lambda move: view.score(move).points)


def _best_laying(view: View, among: list[CellGroup], turn: Move) -> Move | None:
    cells = {each.cell for each in turn.laid}
    moves = layings(view, (slot for slot in among if cells.issubset(slot.cells)), turn.steals)
    return next((move for move in moves if set(turn.laid) <= set(move.laid)), None)


def next_step(view: View, turn: Move) -> Steal | Place | None:
    """What to do next on the way to the best ending; None if it takes no steal and no tile."""
    move = best_ending(view, turn)
    if len(move.steals) > len(turn.steals):
        return next(steal for steal in steals(view, turn) if steal.cell in move.steals)
    ways = (
        place
        for each in move.laid
        for place in places(view, turn, each.tile)
        if place.cell == each.cell
    )
    return next(ways, None)


@lru_cache(REMEMBERED)
def ranked_places(view: View, turn: Move, tile: TileName) -> tuple[Place, ...]:
    """Most points first; among equals, the place that leaves the most to be added."""
    among = open_slots(view)

    def worth(place: Place) -> tuple[int, int]:
        return place.score.points, _most_points(view, among, place.turn)

    return tuple(sorted(places(view, turn, tile), key=worth, reverse=True))


@lru_cache(REMEMBERED)
def ranked_steals(view: View, turn: Move) -> tuple[Steal, ...]:
    """The steals open to the player, from the one that earns the most with no further steal."""
    found = list(steals(view, turn))
    among = open_slots(view) if found else []
    return tuple(sorted(found, key=lambda steal: -_most_points(view, among, steal.turn)))


def _most_points(view: View, among: list[CellGroup], turn: Move) -> int:
    return view.score(_best_laying(view, among, turn) or Move()).points
