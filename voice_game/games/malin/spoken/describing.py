"""Lines, places and moves in words. A child cannot hold a grid in mind, so none has coordinates."""

from collections.abc import Container

from voice_game.conversation.steps import Say, Value, say
from voice_game.games.malin.board import as_grid
from voice_game.games.malin.landmarks import Landmark
from voice_game.games.malin.score import Line
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER, TileName, colour, symbol

_MOST_NAMED_TILES = 2


def line_values(line: Line) -> dict[str, Value]:
    """A line is told by its size and sort: "a blue line of 3", "a mixed line of 4"."""
    face = next((tile for tile in line.tiles if tile != JOKER), JOKER)
    sorts = {"colour": colour(face), "symbol": symbol(face), "different": "different"}
    return {"size": len(line.tiles), "sort": f"all-{sorts.get(line.kind, 'tiles')}"}


def side(landmark: Landmark | None) -> tuple[Say, ...]:
    if landmark is None:
        return ()
    where: dict[str, Value] = {"side": f"side-{landmark.side}", "tile": landmark.tile}
    if landmark.nth:
        return (say("malin_side_nth", nth=f"spot-{landmark.nth}", **where),)
    return (say("malin_side", **where),)


def laid_tiles(move: Move) -> tuple[TileName, ...]:
    return tuple(each.tile for each in move.laid)


def stolen_tiles(view: View, move: Move) -> tuple[TileName, ...]:
    grid = as_grid(view.board)
    return tuple(grid[cell] for cell in move.steals)


def whole_move(view: View, move: Move, telling: Container[TileName] = ()) -> Say:
    """One short sentence. Of many tiles it names one, if possible one of the `telling` ones."""
    score, tiles = view.score(move), laid_tiles(move)
    if len(score.lines[0].tiles) == 1:
        return say("malin_move_lone", tile=tiles[0])
    made = {**line_values(score.lines[0]), "points": score.points}
    if move.steals:
        return say("malin_move_steal", tiles=stolen_tiles(view, move), **made)
    if outside := tuple(each.tile for each in move.laid if each.cell not in score.lines[0].cells):
        # The longest line crosses the move's own, so only one of the tiles is in it.
        tile = next(each.tile for each in move.laid if each.cell in score.lines[0].cells)
        return say("malin_move_crossing", tile=tile, others=outside, **made)
    if len(tiles) > _MOST_NAMED_TILES:
        named = max(tiles, key=lambda tile: tile in telling)
        return say("malin_move_many", tile=named, more=len(tiles) - 1, **made)
    return say("malin_move", tiles=tiles, count=len(tiles), **made)
