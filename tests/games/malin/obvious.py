"""The rules again, slow and plain, sharing no code with the game. Sections are {(x, y): tile}."""

from itertools import combinations, permutations, product

COLOURS, SYMBOLS = ("blue", "red", "yellow", "green"), ("bird", "leaf", "flower", "butterfly")
FACES = [f"{colour}-{symbol}" for colour in COLOURS for symbol in SYMBOLS]


def lines(table):
    found = []
    for (x, y), (dx, dy) in product(table, [(1, 0), (0, 1)]):
        if (x - dx, y - dy) not in table:
            line = [(x, y)]
            while (following := (line[-1][0] + dx, line[-1][1] + dy)) in table:
                line.append(following)
            if len(line) > 1:
                found.append(line)
    return found


def good_line(tiles):
    colours = {tile.split("-")[0] for tile in tiles}
    symbols = {tile.split("-")[1] for tile in tiles}
    size = len(tiles)
    return (len(colours), len(symbols)) in [(1, size), (size, 1), (size, size)]


def valid(table):
    jokers = [cell for cell in table if table[cell] == "joker"]
    with_jokers = []
    for line in lines(table):
        if set(line) & set(jokers):
            with_jokers.append(line)
        elif not good_line([table[cell] for cell in line]):
            return False
    for faces in product(FACES, repeat=len(jokers)):
        filled = table | dict(zip(jokers, faces, strict=True))
        if all(good_line([filled[cell] for cell in line]) for line in with_jokers):
            return True
    return False


def points(table, new):
    total = 1 if len(table) == 1 else 0
    for line in lines(table):
        if set(line) & set(new):
            total += len(line) + (4 if len(line) == 4 else 0)
    return total + (2 if len(new) == 4 else 0)


def shapes(table):
    """Every set of empty cells in one row or column that leaves no gap and touches the table."""
    xs, ys = zip(*table, strict=True)
    found = set()
    for x, y in product(range(min(xs) - 4, max(xs) + 2), range(min(ys) - 4, max(ys) + 2)):
        for (dx, dy), length in product([(1, 0), (0, 1)], range(1, 5)):
            stretch = [(x + n * dx, y + n * dy) for n in range(length)]
            new = tuple(cell for cell in stretch if cell not in table)
            if any(abs(a - c) + abs(b - d) == 1 for a, b in new for c, d in table):
                found.add(new)
    return found


def layings(table, hand, only_steals=None):
    """{(cells stolen, (cell, tile) pairs laid): points}, both parts of the key being sets."""
    result = {}
    openings = [tuple((x, 0) for x in range(size)) for size in range(1, 5)]
    all_shapes = shapes(table) if table else openings
    for count in range(hand.count("joker") + 1):
        for stolen in combinations([cell for cell in table if table[cell] != "joker"], count):
            if only_steals is not None and set(stolen) != set(only_steals):
                continue
            held = [tile for tile in hand if tile != "joker"] + [table[cell] for cell in stolen]
            robbed = table | dict.fromkeys(stolen, "joker")
            for cells in all_shapes:
                for tiles in set(permutations(held, len(cells))):
                    new = dict(zip(cells, tiles, strict=True))
                    if valid(robbed | new):
                        key = frozenset(stolen), frozenset(new.items())
                        result[key] = points(robbed | new, new)
    if not table:
        most = max(len(laid) for _, laid in result)
        return {key: score for key, score in result.items() if len(key[1]) == most}
    return result
