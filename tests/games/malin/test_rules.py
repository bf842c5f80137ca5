from dataclasses import replace

import pytest

from tests.games.malin.listing import legal_moves, stands_for
from tests.games.malin.tables import SQUARE, lay, placed, position, tiles
from voice_game.conversation.chance import Chance
from voice_game.errors import GameError
from voice_game.games.malin.board import as_grid
from voice_game.games.malin.moves import is_legal
from voice_game.games.malin.rules import SHORT_GAME, new_game, play
from voice_game.games.malin.state import Move
from voice_game.games.malin.tiles import kind_of, longest_lines


def test_the_rulebooks_twelve_points():
    game, score = play(position(".. .. .. rU", "bB bL bF bU"), lay("/ bB bL bF bU"))
    assert [(line.tiles, line.kind, line.points) for line in score.lines] == [
        (tiles("bB bL bF bU"), "colour", 4),
        (tiles("rU bU"), "symbol", 2),
    ]
    assert [(b.name, b.points) for b in score.bonuses] == [("line-of-four", 4), ("whole-hand", 2)]
    assert game.scores == (12, 0)


def test_the_rulebooks_joker():
    game = position("bL bF bB", "** rB", others=["bB bU bL rU"])
    game, score = play(game, lay("/ bB", (2, 0)))
    assert score.points == 2  # The joker itself scores nothing.
    assert stands_for(as_grid(game.board), (2, 0)) == tiles("bB bU")
    completes = {t: is_legal(game.view, lay(f".. .. .. {t}")) for t in ("bB", "bU", "bL", "rU")}
    assert completes == {"bB": True, "bU": True, "bL": False, "rU": False}
    assert play(game, lay(".. .. .. bB"))[1].points == 8


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("bB bL bF", "colour"),
        ("bB rB", "symbol"),
        ("bB rL yF gU", "different"),
        ("bB ** rB", "symbol"),
        ("bB **", "open"),
        ("bB", "single"),
        ("bB bB", None),
        ("bB bL rF", None),
        ("bB bL bF bU **", None),
    ],
)
def test_kinds_of_line(line, kind):
    assert kind_of(tiles(line)) == kind


def test_a_joker_at_a_crossing_is_one_tile_for_both_lines():
    game = position("** bL bF / rB", "yB rL")
    assert stands_for(as_grid(game.board), (0, 0)) == tiles("bB bU")
    assert not is_legal(game.view, lay("/ / rL"))  # That would need a red joker.
    game, _ = play(game, lay("/ / yB"))
    assert stands_for(as_grid(game.board), (0, 0)) == tiles("bB")


def test_laying_around_tiles_and_completing_two_lines():
    game = position(".. bL bF / .. rL rF rU / .. .. yF yU / .. .. gF gU", "bB bU")
    _, score = play(game, lay("bB .. .. bU"))
    assert [line.points for line in score.lines] == [4, 4]
    assert score.points == 16


def test_both_jokers_and_stolen_tiles_count_towards_the_whole_hand():
    game = position("rB rL", "** ** rF rU")
    game, score = play(game, lay("/ .. rB rL rF rU", (0, 0), (1, 0)))
    assert score.points == 12
    assert [each.tile for each in game.board].count("joker") == 2


@pytest.mark.parametrize(
    "move",
    [
        lay("/ / bF"),
        lay(".. .. bF .. bU"),
        lay(".. .. bF / bU"),
        lay("bF"),
        lay(".. .. rF"),
        lay(".. .. **"),
        lay("", (0, 0)),
        lay(".. .. bF", (1, 0)),
        lay(".. .. bF", (5, 5)),
        lay(".. .. bF", (0, 0), (0, 0)),
        Move(),
        Move(exchanged=tiles("bF")),
        Move(laid=placed(".. .. bF"), exchanged=tiles("bU")),
        Move(laid=placed(".. .. bF") * 2),
    ],
)
def test_illegal_moves_are_refused(move):
    with pytest.raises(GameError, match="do not allow"):
        play(position("bB **", "bF bU **"), move)


def test_the_longest_line_opens_and_the_oldest_wins_a_tie():
    ties = 0
    for seed in range(30):
        game = new_game(4, Chance(seed))
        sizes = [len(longest_lines(hand)[0]) for hand in game.hands]
        assert sizes[game.player] == max(sizes) > max(sizes[game.player + 1 :], default=0)
        assert {len(move.laid) for move in legal_moves(game.view)} == {max(sizes)}
        ties += sizes.count(max(sizes)) > 1
    assert ties


def test_a_lone_opening_tile_scores_one():
    assert play(position("", "bB bB ** **"), lay("bB"))[1].points == 1


def test_an_exchange_draws_before_it_returns():
    game = position(SQUARE, "bB bL rF", pile="yF yL")
    assert not is_legal(game.view, Move(exchanged=tiles("bB bL rF")))
    assert not is_legal(game.view, Move())
    game, score = play(game, Move(exchanged=tiles("bL bB")))
    assert (game.hands[0], sorted(game.pile)) == (tiles("rF yF yL"), list(tiles("bB bL")))
    assert score.points == 0


def test_three_idle_rounds_end_the_game_in_a_shared_tie():
    game = position(SQUARE, "bB", pile="")
    for _ in range(6):
        assert not game.over
        game, _ = play(game, Move())
    assert (game.over, game.stalemate, game.leaders) == (True, True, (0, 1))
    with pytest.raises(GameError, match="over"):
        play(game, Move())


def test_everyone_else_has_one_last_turn():
    game = position("bB", "bL", others=["bF", "bU rB"], pile="")
    for picture in (".. bL", ".. .. bF", ".. .. .. bU"):
        assert not game.over
        game, _ = play(game, lay(picture))
    assert (game.over, game.scores, game.leaders) == (True, (2, 3, 8), (2,))


def test_a_short_game_boxes_the_rest():
    game = new_game(2, Chance(1), SHORT_GAME)
    assert (len(game.pile), len(game.boxed)) == (16, 26)


@pytest.mark.parametrize(("players", "count"), [(1, 50), (6, 50), (5, 19), (2, 51)])
def test_impossible_games_are_refused(players, count):
    with pytest.raises(GameError, match="choose from"):
        new_game(players, Chance(0), count)


def test_the_view_shows_nothing_of_the_pile():
    game = new_game(2, Chance(1), SHORT_GAME)
    other = replace(game, pile=game.boxed[:16], boxed=game.pile + game.boxed[16:], chance=Chance(9))
    assert other.view == game.view
