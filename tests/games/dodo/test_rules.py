from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.worlds import PICTURES, WORLDS
from voice_game.conversation.chance import Chance
from voice_game.games.dodo import bag, rules
from voice_game.games.dodo.tiles import CRIES, SHAPES, THINGS, Tile


def table_for(players, seed=0, narrator=None):
    return rules.new_table(
        players, ("moon", "star", *WORLDS["wood"]["pictures"]), Chance(seed), narrator
    )


def draw(table, *names):
    for name in names:
        table = rules.draw(table, next(tile for tile in table.bag if tile.name == name))
    return table


def every_tile(table):
    spare = [table.spare] if table.spare else []
    return Counter([*table.bag, *table.path, *spare, *(t for board in table.boards for t in board)])


def whole_game(table, fair, choose_shape=lambda table: None, will_swap=lambda: True):
    """Yield the table after every move."""
    for _ in range(2_000):
        yield table
        if table.winner is not None:
            return
        if table.spare:
            swaps = rules.swaps(table)
            table = rules.swap(table, swaps[0]) if swaps and will_swap() else rules.put_back(table)
            continue
        shape = None if table.turn == table.narrator else choose_shape(table)
        if shape is None:
            shape, table = bag.feel_for_shape(table)
            shape = shape if fair else bag.steer_to_treat(table, shape)
        tile, table = bag.pull(table, shape, fair=fair)
        assert tile.shape == shape
        table = rules.draw(table, tile)
    raise AssertionError("the game never ended")


def test_the_bag_has_ten_tiles_of_each_shape_and_slippers_in_all():
    tiles = table_for(2).bag
    assert Counter(tile.shape for tile in tiles) == dict.fromkeys(SHAPES, 10)
    assert {tile.shape for tile in tiles if tile.name == "slippers"} == set(SHAPES)
    assert [sum(tile.name == thing for tile in tiles) for thing in THINGS] == [4] * 5


@pytest.mark.parametrize(("name", "turn"), [("kiss", 0), ("clown", 1), ("hen", 1), ("castle", 1)])
def test_a_story_tile_joins_the_path_and_only_the_kiss_plays_again(name, turn):
    table = draw(table_for(2), name)
    assert ([tile.name for tile in table.path], table.turn) == ([name], turn)


def test_a_swap_needs_the_other_player_to_lack_the_spare():
    assert not rules.swaps(draw(table_for(2), "teddy", "teddy", "castle", "top", "teddy"))
    table = draw(table_for(2), "teddy", "top", "teddy")
    assert rules.swaps(table) == (rules.Swap(1, Tile("top", "square")),)
    table = rules.swap(table, rules.swaps(table)[0])
    assert [[tile.name for tile in board] for board in table.boards] == [
        ["teddy", "top"],
        ["teddy"],
    ]


def test_a_swap_can_win_and_the_winner_tells_first():
    table = draw(table_for(2), "slippers", "teddy", "castle", "top", "frog", "bottoms")
    table = draw(table, "moon", "toothbrush", "star", "teddy")
    table = rules.swap(table, rules.swaps(table)[0])
    assert table.winner == 1
    assert rules.tellers(table, ()) == (1, 0, 1, 0)


@pytest.mark.parametrize(("players", "length"), [(2, 3), (4, 4)])
def test_a_short_path_is_filled_with_pictures(players, length):
    path = rules.begin_story(draw(table_for(players), "kiss"), 0).path
    assert len(path) == length
    assert all(tile.name in PICTURES for tile in path[1:])


@settings(max_examples=200)
@given(st.integers(1, 4), st.integers(0, 10**6), st.booleans(), st.randoms(use_true_random=False))
def test_forty_tiles_are_always_there_and_every_game_ends(children, seed, fair, dice):
    start = table_for(max(2, children), seed, narrator=1 if children == 1 else None)

    def choose_shape(table):
        stuck = table.dry[table.turn] >= bag.MOST_DRY_DRAWS
        return None if stuck else dice.choice((None, *rules.shapes_in_bag(table)))

    for table in whole_game(start, fair, choose_shape, lambda: dice.random() < 0.5):
        assert every_tile(table) == Counter(start.bag)
    assert table.winner != table.narrator
    assert not rules.missing(table, table.winner)
    table = rules.tuck_in(rules.begin_story(table, table.winner))
    assert every_tile(table).total() == 40
    assert all(len(board) == 5 for board in table.boards)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_bedtime_bag_keeps_its_promises_and_the_fair_bag_makes_none(players):
    def summary(fair):
        games = [list(whole_game(table_for(players, seed), fair)) for seed in range(200)]
        paths = [{tile.name for tile in game[-1].path} for game in games]
        treats = sum({"kiss", "clown"} <= path and not path.isdisjoint(CRIES) for path in paths)
        driest = max(max(table.dry) for game in games for table in game)
        return treats / 200, driest, sum(6 <= len(path) <= 8 for path in paths) / 200

    treats, driest, well_sized = summary(fair=False)
    assert treats >= 0.97
    assert driest <= 3
    assert well_sized >= 0.9
    treats, driest, _ = summary(fair=True)
    assert treats < 0.6
    assert driest > 3


def test_the_fair_bag_gives_every_tile_of_a_shape_its_chance():
    table = table_for(2)
    pulls = (
        bag.pull(replace(table, chance=Chance(s)), "circle", fair=True)[0] for s in range(5000)
    )
    counts = Counter(pulls)
    assert all(0.85 < counts[t] / (500 * table.bag.count(t)) < 1.15 for t in counts)
    assert len(counts) == 7


def test_recent_pictures_stay_out_of_the_bag_and_a_familys_own_go_in():
    pictures, _ = bag.choose_pictures(PICTURES, ("own-granny",), PICTURES[:15], Chance(1))
    assert pictures[0] == "own-granny"
    assert set(pictures[:15]).isdisjoint(PICTURES[:15])
