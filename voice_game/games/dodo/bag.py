"""Which tile comes out: pure chance in the fair bag, a well-paced evening in the bedtime bag."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.conversation.chance import Chance
from voice_game.games.dodo.rules import Table, helpful_shapes, missing, shapes_in_bag, swaps
from voice_game.games.dodo.tiles import CRIES, SPECIALS, THINGS, Tile
from voice_game.storytelling.tiles import CLOWN, KISS

MOST_DRY_DRAWS = 3
_CAT, _HEN, _DOG = CRIES
_TREATS_IN_TURN = (
    (_CAT,), (KISS,), (CLOWN, _HEN), (_DOG,), (KISS, CLOWN), (_HEN,), (KISS, _CAT), (CLOWN,),
    (KISS, _DOG), (CLOWN,),
)  # fmt: skip


def choose_pictures(
    pictures: Sequence[str], own: Sequence[str], recent: Sequence[str], chance: Chance
) -> tuple[tuple[str, ...], Chance]:
    """All of them, those not seen lately first, and among those the family's own."""
    shuffled, chance = chance.shuffle((*pictures, *own))
    last_seen = {name: place for place, name in enumerate(recent)}
    return tuple(sorted(shuffled, key=lambda n: (last_seen.get(n, -1), n not in own))), chance


def treats_of_night(night: int) -> tuple[str, ...]:
    """A first evening has them all. After that they take turns, so that each stays a treat."""
    return _TREATS_IN_TURN[(night - 1) % len(_TREATS_IN_TURN)] if night else SPECIALS


def with_treats(table: Table, treats: Sequence[str]) -> Table:
    kept = (tile for tile in table.bag if tile.name in treats or tile.name not in SPECIALS)
    return replace(table, bag=tuple(kept))


def treat_owed(table: Table) -> list[Tile]:
    """One to add to the path, if the draws brought none."""
    drawn = any(tile.name in SPECIALS for tile in table.path)
    return [] if drawn else [tile for tile in table.bag if tile.name in SPECIALS][:1]


def shape_hiding(table: Table, thing: str) -> str:
    """Slippers come in every shape, so any that is left will do."""
    return next(tile.shape for tile in table.bag if tile.name == thing)


def feel_for_shape(table: Table) -> tuple[str, Table]:
    """The narrator's choice for a child: a shape that they need."""
    shapes = helpful_shapes(table, table.turn)
    if table.turn == table.narrator:
        shapes = tuple(s for s in shapes if _candidates(table, s)) or tuple(
            s for s in shapes_in_bag(table) if _candidates(table, s)
        )
    shape, chance = table.chance.pick(shapes)
    return shape, replace(table, chance=chance)


def steer_to_treat(table: Table, shape: str) -> str:
    """The bedtime narrator prefers a needed shape that still hides the kiss, clown or an animal."""
    hiding = {tile.shape for tile in table.bag if tile.name in _awaited(table)}
    # A draw that has to bring a thing must not use up such a shape.
    must_gain = table.dry[table.turn] >= MOST_DRY_DRAWS
    if not must_gain and len(missing(table, table.turn)) == len(THINGS):
        return shape  # No hurry yet, or every evening would open with all three.
    better = [s for s in helpful_shapes(table, table.turn) if (s in hiding) != must_gain]
    usable = [s for s in better if _candidates(table, s)]
    return shape if shape in usable or not usable else usable[0]


def pull(table: Table, shape: str, *, fair: bool) -> tuple[Tile, Table]:
    """Pick a tile of this shape. It stays in the bag until the rules draw it."""
    tiles = _candidates(table, shape)
    roll, chance = table.chance.below(100)
    tile, chance = chance.pick(tiles if fair else _bedtime_tiles(table, tiles, roll / 100))
    return tile, replace(table, chance=chance)


def _candidates(table: Table, shape: str) -> list[Tile]:
    lacking = missing(table, table.turn)
    winning = lacking if table.turn == table.narrator and len(lacking) == 1 else ()
    return [tile for tile in table.bag if tile.shape == shape and tile.name not in winning]


def _awaited(table: Table) -> tuple[str, ...]:
    """What a bedtime game should have, and this one has not had yet."""
    seen = {tile.name for tile in table.path}
    animals = CRIES if seen.isdisjoint(CRIES) else ()
    return tuple(tile.name for tile in table.bag if tile.name in (KISS, CLOWN, *animals))


def _bedtime_tiles(table: Table, tiles: list[Tile], roll: float) -> list[Tile]:
    lacking, awaited = missing(table, table.turn), _awaited(table)
    gains = [tile for tile in tiles if tile.name in lacking]
    spares = [tile for tile in tiles if tile.is_thing and tile not in gains]
    treats = [tile for tile in tiles if tile.name in awaited]
    stories = [tile for tile in tiles if not tile.is_thing]
    pictures = [tile for tile in stories if tile.name not in SPECIALS]
    if gains and table.dry[table.turn] >= MOST_DRY_DRAWS:
        return gains

    owed = table.story_tiles - len(table.path)
    reserved = len(set(awaited) - set(CRIES)) + any(name in awaited for name in CRIES)
    present = [seat for seat in range(len(table.boards)) if seat not in table.away]
    to_win = min(len(missing(table, seat)) for seat in present if seat != table.narrator)
    gains_left = (to_win - 1) * len(present)
    # A narrator who raced ahead would have nothing but duplicates left to draw.
    racing = table.turn == table.narrator and len(lacking) < to_win
    if roll * (max(owed, 0) + gains_left) < owed or racing or not gains:
        if not table.path and pictures:  # The first tile gives the story its name.
            return pictures
        if treats:
            return treats
        if stories and owed > reserved:
            return stories
    # The last child to need this shape would carry its treat off unseen.
    shape = tiles[0].shape
    others = (seat for seat in present if seat not in (table.turn, table.narrator))
    if treats and (to_win <= 3 or all(shape not in helpful_shapes(table, s) for s in others)):
        return treats
    swappable = [tile for tile in spares if swaps(replace(table, spare=tile))]
    if swappable and roll > 0.6 and to_win > 1 and table.dry[table.turn] < MOST_DRY_DRAWS - 1:
        return swappable
    return gains or spares or tiles
