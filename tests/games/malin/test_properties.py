"""The fast rules, held against the obvious ones and against whole random games."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.malin import obvious
from tests.games.malin.effort import examples
from tests.games.malin.listing import legal_moves
from voice_game.conversation.chance import Chance
from voice_game.games.malin import turn
from voice_game.games.malin.board import as_grid
from voice_game.games.malin.moves import is_legal, layings, open_slots, steal_choices
from voice_game.games.malin.rules import new_game, play
from voice_game.games.malin.search import best_move
from voice_game.games.malin.state import Move, Position
from voice_game.games.malin.tiles import JOKER

SEEDS = st.integers(0, 10**6)


def random_turn(game, chance):
    """Half the time a player with a joker steals, so that tables have jokers on them."""
    view = game.view
    steals, chance = chance.pick([(), *islice(steal_choices(view, 1), 0, None, 3)])
    moves = list(layings(view, open_slots(view), steals)) or [next(legal_moves(view))]
    move, chance = chance.pick(moves)
    return play(game, move)[0], chance


def jokers_first(seed):
    """A game in which both jokers are drawn early."""
    game = new_game(2, Chance(seed))
    return replace(game, pile=tuple(sorted(game.pile, key=lambda tile: tile != JOKER)))


def view_after(turns, seed, jokers_in_hand):
    game, chance = jokers_first(seed), Chance(seed + 1)
    for _ in range(turns):
        game, chance = random_turn(game, chance)
    count = min(jokers_in_hand, 2 - [each.tile for each in game.board].count(JOKER))
    faces = [tile for tile in game.view.hand + game.pile if tile != JOKER]
    return replace(game.view, hands=(((JOKER,) * count + tuple(faces))[:4],) * 2)


def key(move):
    return frozenset(move.steals), frozenset((each.cell, each.tile) for each in move.laid)


def check_whole_moves(view):
    expected = obvious.layings(as_grid(view.board), view.hand)
    moves = [move for move in legal_moves(view) if move.laid]
    assert len(moves) == len(expected)
    assert {key(move): view.score(move).points for move in moves} == expected
    assert view.score(best_move(view)).points == max(expected.values(), default=0)
    assert all(is_legal(view, move) for move in moves[:: len(moves) // 10 + 1])
    return expected


def walk(view, so_far, seen):
    """Follow every order of laying tiles, noting the points wherever the turn may end."""
    if key(so_far) not in seen:
        seen[key(so_far)] = view.score(so_far).points if turn.may_end(view, so_far) else None
        options = [p for t in turn.layable(view, so_far) for p in turn.places(view, so_far, t)]
        assert options or seen[key(so_far)] is not None or any(turn.steals(view, so_far))
        for place in options:
            walk(view, place.turn, seen)
    return seen


def check_steps(view, chance):
    table, so_far = as_grid(view.board), Move()
    while True:
        ends = {k: v for k, v in walk(view, so_far, {}).items() if v is not None and k[1]}
        assert ends == obvious.layings(table, view.hand, so_far.steals)
        if not (offered := list(turn.steals(view, so_far))):
            return
        steal, chance = chance.pick(offered)
        so_far = steal.turn


@examples(25)
@given(st.integers(0, 9), SEEDS)
@pytest.mark.full
def test_moves_and_scores_match_the_obvious_rules(turns, seed):
    check_whole_moves(view_after(turns, seed, 0))


@examples(8)
@given(st.integers(1, 2), SEEDS, st.integers(1, 2))
@pytest.mark.full
def test_so_do_steals(turns, seed, jokers):
    view = view_after(turns, seed, jokers)
    expected = check_whole_moves(view)
    offered = {steal.cell for steal in turn.steals(view, Move())}
    assert offered == {cell for stolen, _ in expected for cell in stolen}


@examples(12)
@given(st.integers(0, 5), SEEDS, st.integers(0, 2))
@pytest.mark.full
def test_steps_reach_every_legal_move_and_nothing_else(turns, seed, jokers):
    check_steps(view_after(turns, seed, jokers), Chance(seed))


@pytest.mark.full
@examples(60)
@given(st.integers(0, 12), SEEDS, st.integers(0, 2))
def test_steps_on_bigger_tables(turns, seed, jokers):
    check_steps(view_after(turns, seed, jokers), Chance(seed))


@examples(25)
@given(st.integers(2, 5), st.integers(20, 50), SEEDS)
def test_every_game_ends_with_fifty_tiles_and_survives_saving(players, count, seed):
    game, chance = new_game(players, Chance(seed), count), Chance(seed + 1)
    for _ in range(50 * 3 * players):  # No three rounds pass without a tile being laid.
        game, chance = random_turn(game, chance)
        everything = [*sum(game.hands, game.pile + game.boxed), *(p.tile for p in game.board)]
        assert Counter(everything) == dict.fromkeys(obvious.FACES, 3) | {"joker": 2}
        assert all(len(hand) == 4 for hand in game.hands) or not game.pile
        assert obvious.valid(as_grid(game.board))
        assert msgspec.json.decode(msgspec.json.encode(game), type=Position) == game
        if game.over:
            break
    assert game.over
