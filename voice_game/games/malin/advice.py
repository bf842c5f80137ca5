"""Moves to offer to a child."""

from collections.abc import Iterator

from voice_game.games.malin.moves import layings, open_slots, steal_choices
from voice_game.games.malin.search import best_move, way_out
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import Tile

# What it costs, in points, to have more to say and to remember.
TILE_COST = 0.6
STEAL_COST = 2.5


def _tiles(move: Move) -> set[Tile]:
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
