"""Simulated players, and matches between them."""

import math
from collections import Counter

from voice_game.conversation.chance import Chance
from voice_game.games.malin.moves import layings, open_slots, steal_choices
from voice_game.games.malin.rules import FULL_GAME, new_game, play
from voice_game.games.malin.search import best_move, way_out


def _single_tiles(view):
    """Best first, stealing only when stuck. The rules fix the length of the opening."""
    among = [slot for slot in open_slots(view) if len(slot.cells) == 1 or not view.board]
    stealing = (move for steal in steal_choices(view, 1) for move in layings(view, among, steal))
    return list(layings(view, among)) or list(stealing) or [way_out(view)]


def child(view):
    """Lays one tile, anywhere that it fits."""
    moves = _single_tiles(view)
    return Chance(len(moves), sum(view.scores)).pick(moves)[0]


def careful_child(view):
    """Lays one tile, where it scores most."""
    return _single_tiles(view)[0]


def greedy(view):
    """Takes the most points there are, with no limit on the search."""
    return best_move(view, math.inf)


def positions(players, seed, tiles=FULL_GAME):
    """Every state of one game, from the deal to the end."""
    game = new_game(len(players), Chance(seed), tiles)
    yield game
    while not game.over:
        game, _ = play(game, players[game.player](game.view))
        yield game


def match(player, rival, seeds, tiles=FULL_GAME):
    """Counts of "won", "tied" and "lost" for `player`, who changes seat every game."""
    results = Counter()
    for seed in seeds:
        seat = seed % 2
        *_, end = positions((rival, player) if seat else (player, rival), seed, tiles)
        results["tied" if len(end.leaders) > 1 else "won" if seat in end.leaders else "lost"] += 1
    return results
