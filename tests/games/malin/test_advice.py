from tests.games.malin.tables import SQUARE, position, tiles
from tests.harness.malin_players import child, greedy, positions
from voice_game.games.malin.advice import hint, suggest
from voice_game.games.malin.moves import is_legal
from voice_game.games.malin.state import Move


def laid(move):
    return {each.tile for each in move.laid}


def test_suggestions_are_legal_simple_and_different():
    pairs = 0
    for seed in range(3):
        for game in list(positions((child, greedy), seed))[:-1]:
            moves = suggest(game.view)
            assert all(is_legal(game.view, move) and len(move.steals) < 2 for move in moves)
            assert len({frozenset(laid(move)) for move in moves}) == len(moves)
            pairs += len(moves) == 2
    assert pairs > 50


def test_each_suggestion_has_a_tile_of_its_own_to_be_named_by():
    first, second = suggest(position("bB bL bF", "bU rB rB gU").view)
    assert "blue-butterfly" in laid(first)
    assert laid(first) - laid(second)
    assert laid(second) - laid(first)


def test_a_hint_uses_both_jokers_when_that_pays():
    view = position("rB rL", "** ** rF rU").view
    assert (len(hint(view).steals), view.score(hint(view)).points) == (2, 14)
    assert hint(position("bB", "** bB").view).steals == ((0, 0),)


def test_a_stuck_player_is_told_to_exchange_all_but_jokers_or_to_pass():
    view = position(SQUARE, "** bB rL").view
    assert suggest(view) == (hint(view),) == (Move(exchanged=tiles("bB rL")),)
    assert suggest(position(SQUARE, "bB", pile="").view) == (Move(),)
