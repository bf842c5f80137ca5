"""Moves to offer to a child."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from voice_game.games.malin.ideas import IDEAS, depth, own_line
from voice_game.games.malin.moves import layings, open_slots, steal_choices
from voice_game.games.malin.search import best_move, way_out
from voice_game.games.malin.slots import CellGroup
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import TileName, common_to, sound_unlike
from voice_game.games.malin.turn import REMEMBERED, Place, Steal, places, steals

# What it costs, in points, to have more to say and to remember.
TILE_COST = 0.6
STEAL_COST = 2.5
NEAR = 6  # Two moves within this many cells fit in one small picture.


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
def suggest(view: View, reach: int = len(IDEAS)) -> tuple[Move, ...]:
    """Two good moves that lay different tiles to make different lines; one, if there is no other.

    They keep within the first `reach` ideas if any move does. A steal is offered only when it is
    worth explaining, and never two.
    """
    ranked = sorted(_simple_moves(view), key=lambda pair: -pair[0])
    if not ranked:
        return (way_out(view),)
    scores = {move: view.score(move) for _, move in ranked}
    limit = max(reach, min(depth(*pair) for pair in scores.items()))
    first, *rest = (move for move, score in scores.items() if depth(move, score) <= limit)

    def made(move: Move) -> tuple[str | None, int]:
        line = own_line(move, scores[move])
        return common_to(line.kind, line.tiles), len(line.tiles)

    def contrast(move: Move) -> tuple[bool, bool, bool]:
        apart = _tiles(move) - _tiles(first) and _tiles(first) - _tiles(move)
        cells = [each.cell for each in (*first.laid, *move.laid)]
        span = max(max(axis) - min(axis) for axis in zip(*cells, strict=True))
        return bool(apart), made(move)[0] != made(first)[0], span < NEAR

    others = [move for move in rest if _tiles(move) != _tiles(first) and made(move) != made(first)]
    return (first, max(others, key=contrast)) if others else (first,)


def naming_tiles(first: Move, second: Move) -> tuple[TileName, TileName]:
    """A tile to call each move by: where possible its own, and unlike the other's in sound."""
    ones, others = _tiles(first), _tiles(second)
    pairs = product(sorted(ones - others or ones), sorted(others - ones or others))
    return max(pairs, key=lambda pair: sound_unlike(*pair))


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
    """The hint's place first, then by points, then by how much each leaves to be added."""
    among, hinted = open_slots(view), next_step(view, turn)

    def worth(place: Place) -> tuple[bool, int, int]:
        return place == hinted, place.score.points, _most_points(view, among, place.turn)

    return tuple(sorted(places(view, turn, tile), key=worth, reverse=True))


@lru_cache(REMEMBERED)
def ranked_steals(view: View, turn: Move) -> tuple[Steal, ...]:
    """The steals open to the player, from the one that earns the most with no further steal."""
    found = list(steals(view, turn))
    among = open_slots(view) if found else []
    return tuple(sorted(found, key=lambda steal: -_most_points(view, among, steal.turn)))


def _most_points(view: View, among: list[CellGroup], turn: Move) -> int:
    return view.score(_best_laying(view, among, turn) or Move()).points
