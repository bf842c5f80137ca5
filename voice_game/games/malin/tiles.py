"""The fifty tiles, and which of them make a line."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import Literal

TileName = str
# A line is "open" while jokers leave only one of its tiles showing, or none.
Kind = Literal["colour", "symbol", "different", "open", "single"]

COLOURS = ("blue", "red", "yellow", "green")
SYMBOLS = ("bird", "leaf", "flower", "butterfly")
JOKER = "joker"
FACES = tuple(f"{colour}-{symbol}" for colour in COLOURS for symbol in SYMBOLS)
ALL_TILES = FACES * 3 + (JOKER,) * 2
FULL_LINE = 4
FULL_HAND = 4


def colour(tile: TileName) -> str:
    return tile.partition("-")[0]


def symbol(tile: TileName) -> str:
    return tile.partition("-")[2]


def sound_unlike(one: TileName, other: TileName) -> bool:
    """Says whether either word of a name, such as "blue" or "flower", tells the two apart."""
    return colour(one) != colour(other) and symbol(one) != symbol(other)


def common_to(kind: Kind, tiles: Sequence[TileName]) -> str | None:
    """A line's colour, its symbol, or "different"; None while it could still be any of those."""
    face = next((tile for tile in tiles if tile != JOKER), JOKER)
    return {"colour": colour(face), "symbol": symbol(face), "different": "different"}.get(kind)


def without(tiles: Iterable[TileName], removed: Iterable[TileName]) -> tuple[TileName, ...]:
    rest = list(tiles)
    for tile in removed:
        rest.remove(tile)
    return tuple(rest)


def kind_of(line: Sequence[TileName]) -> Kind | None:
    """What kind of line the tiles showing make, or None if they make none."""
    faces = [tile for tile in line if tile != JOKER]
    if len(line) > FULL_LINE:
        return None
    if len(faces) < 2:
        return "single" if len(line) == 1 else "open"
    variety = len(set(map(colour, faces))), len(set(map(symbol, faces)))
    count = len(faces)
    kinds: dict[tuple[int, int], Kind] = {
        (1, count): "colour",
        (count, 1): "symbol",
        (count, count): "different",
    }
    return kinds.get(variety)


@cache  # Lines are short, so there are only a few thousand.
def additions(line: tuple[TileName, ...]) -> frozenset[TileName]:
    """The tiles that could join a line."""
    return frozenset(face for face in FACES if kind_of((*line, face)))


def longest_lines(hand: Sequence[TileName]) -> list[tuple[TileName, ...]]:
    """The biggest sets of these tiles that make a line by themselves, jokers aside."""
    faces = [tile for tile in hand if tile != JOKER]
    for size in range(len(faces), 0, -1):
        if lines := [line for line in combinations(faces, size) if line[0] in additions(line[1:])]:
            return lines
    return [()]
