"""The rules of Tous au dodo: a frozen table, and what each move makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import TypeVar

from voice_game.conversation.chance import Chance
from voice_game.games.dodo.tiles import (
    PICTURES_IN_BAG,
    SHAPE_OF,
    SHAPES,
    SLIPPERS,
    SPECIALS,
    THINGS,
    Tile,
)
from voice_game.storytelling.tiles import KISS

T = TypeVar("T")

MOST_PLAYERS = 4
FEWEST_STORY_TILES = 3
_LONG_STORY_TILES = 9


@dataclass(frozen=True)
class Table:
    chance: Chance
    bag: tuple[Tile, ...]
    boards: tuple[tuple[Tile, ...], ...]
    dry: tuple[int, ...]  # This counts each player's draws since they last got a thing.
    path: tuple[Tile, ...] = ()
    turn: int = 0
    spare: Tile | None = None  # A duplicate, waiting to be swapped or put back.
    winner: int | None = None
    narrator: int | None = None  # The seat that never wins.
    away: tuple[int, ...] = ()  # Seats whose turns are skipped.
    story_tiles: int = 7  # What the bedtime bag aims for.


@dataclass(frozen=True)
class Swap:
    seat: int
    tile: Tile


def new_table(
    players: int, pictures: Sequence[str], chance: Chance, narrator: int | None = None
) -> Table:
    """Fill the bag with ten tiles of each shape, using the first fifteen pictures."""
    # Dealt in turn, the kiss, the clown and two of the animals each get a shape of their own.
    shapes, chance = chance.shuffle(SHAPES)
    story_tiles = (*SPECIALS, *pictures[:PICTURES_IN_BAG])
    bag = (
        *(Tile(thing, shape) for thing, shape in SHAPE_OF.items() for _ in range(MOST_PLAYERS)),
        *(Tile(SLIPPERS, shape) for shape in SHAPES),
        *(Tile(name, shapes[place % len(shapes)]) for place, name in enumerate(story_tiles)),
    )
    return Table(chance, bag, ((),) * players, (0,) * players, narrator=narrator)


def missing(table: Table, seat: int) -> tuple[str, ...]:
    owned = {tile.name for tile in table.boards[seat]}
    return tuple(thing for thing in THINGS if thing not in owned)


def shapes_in_bag(table: Table) -> tuple[str, ...]:
    return tuple(shape for shape in SHAPES if any(tile.shape == shape for tile in table.bag))


def helpful_shapes(table: Table, seat: int) -> tuple[str, ...]:
    """The shapes in which the bag holds something that this player lacks."""
    lacking = missing(table, seat)
    useful = {tile.shape for tile in table.bag if tile.name in lacking}
    return tuple(shape for shape in SHAPES if shape in useful)


def draw(table: Table, tile: Tile) -> Table:
    """The current player takes this tile out of the bag."""
    return receive(replace(table, bag=_without(table.bag, tile)), tile)


def receive(table: Table, tile: Tile) -> Table:
    """Play a tile that has left the bag, ours or a real one."""
    seat = table.turn
    if tile.name in missing(table, seat):
        return pass_turn(_gain(table, seat, tile))
    table = replace(table, dry=_with(table.dry, seat, table.dry[seat] + 1))
    if tile.is_thing:
        return replace(table, spare=tile)
    table = replace(table, path=(*table.path, tile))
    return table if tile.name == KISS else pass_turn(table)


def swaps(table: Table) -> tuple[Swap, ...]:
    """What the spare tile could be swapped for. The narrator just puts its spares back."""
    if table.spare is None or table.turn == table.narrator:
        return ()
    lacking = missing(table, table.turn)
    return tuple(
        Swap(seat, tile)
        for seat, board in enumerate(table.boards)
        if seat not in table.away and table.spare.name in missing(table, seat)
        for tile in board
        if tile.name in lacking
    )


def swap(table: Table, chosen: Swap) -> Table:
    assert table.spare is not None
    theirs = (*_without(table.boards[chosen.seat], chosen.tile), table.spare)
    table = replace(table, boards=_with(table.boards, chosen.seat, theirs), spare=None)
    return pass_turn(_gain(table, table.turn, chosen.tile))


def put_back(table: Table) -> Table:
    assert table.spare is not None
    return pass_turn(replace(table, bag=(*table.bag, table.spare), spare=None))


def seat_players(table: Table, count: int, away: tuple[int, ...]) -> Table:
    """Give newcomers empty boards, and pass the turn on if its player has left."""
    newcomers = count - len(table.boards)
    boards, dry = table.boards + ((),) * newcomers, table.dry + (0,) * newcomers
    table = replace(table, boards=boards, dry=dry, away=away)
    return pass_turn(table) if table.turn in away else table


def begin_story(
    table: Table, first_teller: int, length: int = 0, promised: Sequence[Tile] = ()
) -> Table:
    """Draw pictures until the path has `length` tiles, three at least, and one for everyone.

    The `promised` ones, which are in the bag, come in any case.
    """
    wanted = max(length, FEWEST_STORY_TILES, len(table.boards) - len(table.away))
    told = {tile.name for tile in table.path}
    pictures = [t for t in table.bag if not t.is_thing and t.name not in (*SPECIALS, *told)]
    shuffled, chance = table.chance.shuffle(pictures)
    others = [tile for tile in shuffled if tile not in promised]
    extra = (*others[: max(0, wanted - len(table.path) - len(promised))], *promised)
    bag = tuple(tile for tile in table.bag if tile not in extra)
    return replace(table, chance=chance, bag=bag, path=table.path + extra, winner=first_teller)


def tellers(table: Table, absent: tuple[int, ...]) -> tuple[int, ...]:
    """Who tells each tile of the path: the winner first, then round the table.

    The story is the children's, so the narrator tells one tile of it, or two of a long one.
    """
    assert table.winner is not None
    count = len(table.boards)
    circle = [(table.winner + step) % count for step in range(count)]
    children = cycle(seat for seat in circle if seat not in (*absent, table.narrator))
    length = len(table.path)
    narrated = (length // 3, 2 * length // 3) if length >= _LONG_STORY_TILES else (length // 2,)
    return tuple(
        table.narrator if table.narrator is not None and place in narrated else next(children)
        for place in range(length)
    )


def tuck_in(table: Table) -> Table:
    """Nobody loses: everyone gets what they still lack."""
    for seat in range(len(table.boards)):
        for thing in missing(table, seat):
            tile = next(tile for tile in table.bag if tile.name == thing)
            boards = _with(table.boards, seat, (*table.boards[seat], tile))
            table = replace(table, bag=_without(table.bag, tile), boards=boards)
    return table


def _gain(table: Table, seat: int, tile: Tile) -> Table:
    boards = _with(table.boards, seat, (*table.boards[seat], tile))
    table = replace(table, boards=boards, dry=_with(table.dry, seat, 0))
    return table if missing(table, seat) else replace(table, winner=seat)


def pass_turn(table: Table) -> Table:
    count = len(table.boards)
    following = ((table.turn + step) % count for step in range(1, count + 1))
    return replace(table, turn=next(seat for seat in following if seat not in table.away))


def _without(tiles: tuple[Tile, ...], tile: Tile) -> tuple[Tile, ...]:
    place = tiles.index(tile)
    return tiles[:place] + tiles[place + 1 :]


def _with(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])
