import pytest

from tests.games.malin.tables import position
from tests.harness.malin_players import child, greedy, match, positions
from voice_game.games.malin.opponents import clever, gentle
from voice_game.games.malin.rules import FULL_GAME, SHORT_GAME, play


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_opponents_play_legally_to_the_end(count):
    *_, end = positions(([clever, gentle] * 3)[:count], seed=count)
    assert end.last_turns == 0


def test_gentle_keeps_the_game_close():
    ends = [list(positions((gentle, child), seed))[-1] for seed in range(9)]
    assert sorted(abs(end.scores[0] - end.scores[1]) for end in ends)[4] <= 5


def test_clever_does_not_leave_a_line_of_three_for_the_next_player_to_finish():
    game = position("bB bL", "bF", others=["bU"])
    replies = {}
    for player in (greedy, clever):
        after, _ = play(game, player(game.view))
        replies[player] = after.view.score(greedy(after.view)).points
    assert replies[clever] < replies[greedy] == 8


@pytest.mark.full
@pytest.mark.parametrize("tiles", [FULL_GAME, SHORT_GAME])
def test_gentle_wins_a_fair_share(tiles):
    assert 150 <= match(gentle, child, range(500), tiles)["won"] <= 250


@pytest.mark.full
def test_clever_beats_the_greedy_player():
    assert match(clever, greedy, range(500))["won"] > 250
