import msgspec

from tests.games.malin.tables import SQUARE, position, tiles
from tests.harness.malin_players import greedy, positions
from voice_game.games.malin import turn
from voice_game.games.malin.landmarks import SIDES, Landmark
from voice_game.games.malin.state import Move


def test_a_place_tells_its_lines_points_and_neighbour():
    view = position("bB bL bF", "bU rU").view
    best = turn.places(view, Move(), "blue-butterfly")[0]
    assert (best.score.points, best.landmark) == (8, Landmark("blue-bird", "left"))
    assert [line.tiles for line in best.lines] == [tiles("bU bB bL bF")]
    assert msgspec.json.decode(msgspec.json.encode(best.turn), type=Move) == best.turn
    assert not turn.may_end(view, Move())
    assert turn.may_end(view, best.turn)
    assert turn.layable(view, best.turn) == tiles("rU")
    assert turn.places(view, Move(), "green-leaf") == ()


def test_no_two_places_of_a_tile_sound_alike():
    counted = 0
    for game in positions((greedy, greedy), 3):
        table = game.view.after(Move())[0]
        for tile in turn.layable(game.view, Move()) if table else ():
            places = turn.places(game.view, Move(), tile)
            assert len({place.landmark for place in places}) == len(places)
            for place in places:
                (x, y), (dx, dy) = place.cell, SIDES[place.landmark.side]
                assert table[x - dx, y - dy] == place.landmark.tile
                counted += place.landmark.nth is not None
    assert counted


def test_the_opening_offers_only_tiles_of_the_longest_line():
    view = position("", "bB bL bF rB").view
    assert turn.layable(view, Move()) == tiles("bB bF bL")
    [place] = turn.places(view, Move(), "blue-leaf")
    assert not turn.may_end(view, place.turn)


def test_a_steal_that_leads_nowhere_is_not_offered():
    assert list(turn.steals(position(SQUARE, "** ** bB").view, Move())) == []


def test_a_useless_steal_is_offered_only_if_a_second_one_can_follow():
    table = "bB rL yF gU / rL yF gU bB / yF gU bB rL / gU bB rL"  # Only yF fits the corner.
    assert {s.tile for s in turn.steals(position(table, "**").view, Move())} == {"yellow-flower"}
    view = position(table, "** **").view
    useless = next(turn.steals(view, Move(), "blue-bird")).turn
    assert turn.layable(view, useless) == ()
    assert {steal.tile for steal in turn.steals(view, useless)} == {"yellow-flower"}


def test_a_steal_is_chosen_by_its_tile_and_comes_before_laying():
    view = position("bB bL / .. bB", "** rB").view
    first, second = turn.steals(view, Move(), "blue-bird")
    assert (first.cell, second.cell) == ((0, 0), (1, 1))
    assert first.landmark != second.landmark
    assert not turn.may_end(view, first.turn)
    assert turn.layable(view, first.turn) == tiles("bB rB")
    assert list(turn.steals(view, turn.places(view, Move(), "red-bird")[0].turn)) == []


def test_only_a_stuck_player_exchanges_and_no_more_than_the_pile_holds():
    assert turn.exchanges(position("bB", "bL").view, Move()) == {}
    view = position(SQUARE, "bB bB rL", pile="yF yL").view
    one = turn.exchanges(view, Move())["red-leaf"]
    assert turn.may_end(view, one)
    assert list(turn.exchanges(view, one)) == ["blue-bird"]
    assert turn.exchanges(view, turn.exchanges(view, one)["blue-bird"]) == {}
    assert turn.may_end(position(SQUARE, "bB", pile="").view, Move())
