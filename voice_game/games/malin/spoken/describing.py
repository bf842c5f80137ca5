"""Lines, places and moves in words and tunes. A child cannot hold a grid in mind.

Each sentence names at most one tile, so a slow voice soon has them all ready.
"""

from collections.abc import Iterable, Sequence

from voice_game.conversation.steps import Effect, Say, Sound, Value, say
from voice_game.games.malin.board import as_grid
from voice_game.games.malin.ideas import own_line
from voice_game.games.malin.landmarks import Landmark
from voice_game.games.malin.score import Line, Score
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import FULL_LINE, JOKER, Kind, TileName, common_to
from voice_game.games.malin.turn import Place


def tune(tiles: Iterable[TileName]) -> tuple[Effect, ...]:
    """Each tile is its picture's sound on its colour's note."""
    return tuple(Effect("steal" if tile == JOKER else tile) for tile in tiles)


def as_heard(move: Move, line: Line) -> tuple[TileName, ...]:
    """A line's tiles with the new ones last, so that its tune grows at the end."""
    tile_at, laid = (
        dict(zip(line.cells, line.tiles, strict=True)),
        [each.cell for each in move.laid],
    )
    there = [cell for cell in line.cells if cell not in laid]
    towards = there if laid[0] > line.cells[0] else there[::-1]
    return tuple(tile_at[cell] for cell in (*towards, *laid))


def named_tune(tiles: Sequence[TileName]) -> tuple[Sound, ...]:
    pairs = zip(tune(tiles), tiles, strict=True)
    return tuple(part for sound, tile in pairs for part in (sound, say("malin_tile", tile=tile)))


def sort_of(kind: Kind, tiles: Sequence[TileName]) -> str:
    """The noun for what such a line is made of."""
    return f"all-{common_to(kind, tiles) or 'tiles'}"


def line_values(line: Line) -> dict[str, Value]:
    """A line is told by its size and sort: "a blue line of 3", "a mixed line of 4"."""
    return {"size": len(line.tiles), "sort": sort_of(line.kind, line.tiles)}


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


def what_it_makes(move: Move, score: Score) -> tuple[Say, ...]:
    line = own_line(move, score)
    if len(line.tiles) == 1:
        return ()
    told = [say("malin_makes", **line_values(line))]
    if crossed := [len(other.tiles) for other in score.lines if other != line]:
        told.append(say("malin_makes_crossing", count=len(crossed)))
    if FULL_LINE in crossed:
        told.append(say("malin_makes_full"))
    return tuple(told)


def whole_move(
    view: View, move: Move, name: TileName, *, second: bool = False
) -> tuple[Sound, ...]:
    """Every tile, starting with the one that the move is called by, and then what they make."""
    told: list[Sound] = [
        Effect(name),
        say("malin_offer_or" if second else "malin_offer", tile=name),
    ]
    for tile in laid_tiles(move):
        told += (Effect(tile), say("malin_tile_with", tile=tile)) if tile != name else ()
    told += (say("malin_joker_takes", tile=tile) for tile in stolen_tiles(view, move))
    return (*told, *what_it_makes(move, view.score(move)))


def beside(place: Place) -> tuple[Say, ...]:
    """The tile next to a place, in the line that it is told by."""
    line = own_line(place.turn, place.score)
    at = line.cells.index(place.cell)
    neighbours = (*line.tiles[:at][-1:], *line.tiles[at + 1 :])
    return tuple(say("malin_beside", tile=tile) for tile in neighbours[:1])
