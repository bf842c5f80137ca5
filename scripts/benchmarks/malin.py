"""Time Malin ma ligne's moves and hints with two jokers in hand, and play its opponents.

python -m scripts.benchmarks.malin [--games 500] [--tables 60]

Each match is two-player games from seed 0 on, changing seats every game. The opponents' settings
were first tried on other seeds. The manual's times are the worst of the 511 positions of 60 tables,
where every hint scored as much as a search with no limit. The search is limited by work done, not
by a clock, so a slower computer plays the same moves.
"""

import argparse
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median

from tests.harness import malin_players as players
from voice_game.games.malin import turn
from voice_game.games.malin.advice import hint, suggest
from voice_game.games.malin.opponents import clever, gentle
from voice_game.games.malin.rules import FULL_GAME, SHORT_GAME
from voice_game.games.malin.search import best_move
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER, additions

JOBS: dict[str, Callable[[View], object]] = {
    "search with no limit": lambda view: best_move(view, math.inf),
    "hint": hint,
    "suggest": suggest,
    "clever": clever,
    "gentle": gentle,
    "every steal": lambda view: list(turn.steals(view, Move())),
    "every place": lambda view: [turn.places(view, Move(), tile) for tile in view.hand],
}


def hard_positions(games: int) -> Iterator[View]:
    """Two jokers in hand, on the sprawling tables that one tile a turn makes and on dense ones."""
    for seed in range(games):
        player = (players.child, gentle, players.greedy)[seed % 3]
        for game in list(players.positions((player, player), seed))[:-1][::-3]:
            view = game.view
            if all(each.tile != JOKER for each in view.board):
                faces = [tile for tile in sum(view.hands, ()) if tile != JOKER]
                hands = ((JOKER, JOKER, *faces[:2]), tuple(faces[2:6]))
                yield replace(view, hands=hands, player=0)


def speed(games: int) -> None:
    views = list(hard_positions(games))
    print(f"{len(views)} positions, up to {max(len(view.board) for view in views)} tiles laid")
    worst = {}
    for name, job in JOBS.items():
        times = []
        additions.cache_clear()
        for view in views:
            began = time.process_time()
            job(view)
            times.append(1000 * (time.process_time() - began))
        worst[name] = max(times)
        ratio = worst[name] / worst["search with no limit"]
        print(f"{name}: median {median(times):.0f} ms, worst {worst[name]:.0f} ms ({ratio:.2f}x)")
    lost = [v.score(players.greedy(v)).points - v.score(hint(v)).points for v in views]
    print(f"the hint is the best move in {lost.count(0)}, and at worst {max(lost)} points short")


def strength(games: int) -> None:
    pairs = (gentle, players.child), (gentle, players.careful_child), (clever, players.greedy)
    for player, rival in pairs:
        for tiles in (FULL_GAME, SHORT_GAME):
            results = players.match(player, rival, range(games), tiles)
            shares = ", ".join(f"{k} {results[k] / games:.1%}" for k in ("won", "tied", "lost"))
            print(f"{player.__name__} against {rival.__name__}, {tiles} tiles: {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="games in each match")
    parser.add_argument("--tables", type=int, default=15, help="games to take positions from")
    options = parser.parse_args()
    if options.tables:
        speed(options.tables)
    if options.games:
        strength(options.games)


if __name__ == "__main__":
    main()
