"""Show that a beginner of Malin ma ligne has choices to make, and that they matter.

python -m scripts.benchmarks.malin_beginners [--seeds 300]

A child alone plays a short game against the narrator, through the real conversation. The child
who chooses well knows only the aim that is said before each tile, and follows PREFERENCE.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from tests.harness import paper
from voice_game.conversation.evening import Memory
from voice_game.conversation.steps import Answer, Ask, Say
from voice_game.games.malin.ideas import BASICS

PREFERENCE = ("block", "fill", "save", "prepare", "cross", "grow", "long", "short", "keep", "risk")
CHOICES = ("tune", "longer")


def aims(ask: Ask) -> dict[str, str]:
    """What is said of each option."""
    said = (line.key for line in ask.prompt if isinstance(line, Say))
    keys = (key for key in said if key.startswith(("malin_aim", "malin_or_", "malin_add")))
    told = [key.removesuffix("_mine").rpartition("_")[2] for key in keys]
    return dict(zip(ask.options, told or ["short", "short"], strict=True))


def choosers(seed: int) -> dict[str, Callable[[dict[str, str]], str]]:
    dice = random.Random(seed)
    return {
        "well": lambda told: min(told, key=lambda name: PREFERENCE.index(told[name])),
        "at random": lambda told: dice.choice(list(told)),
        "badly": lambda told: max(told, key=lambda name: PREFERENCE.index(told[name])),
    }


def game(seed: int, how: str, known: int = 0, players: int = 1) -> paper.Played:
    choose = choosers(seed)[how]

    def child(ask: Ask) -> Answer:
        answer: Answer = Answer(choose(aims(ask))) if ask.topic in CHOICES else paper.willing(ask)
        return answer

    memory = Memory(taught={"malin_ideas:rabbit": known})
    played: paper.Played = paper.play(
        child, game="malin", players=players, seed=seed, memory=memory
    )
    return played


def childrens_turns(played: paper.Played) -> int:
    seated = [evening for evening in played.evenings if evening.table]
    moved = (one for one, other in pairwise(seated) if one.table.game != other.table.game)
    return sum(not evening.players[evening.table.game.player].is_narrator for evening in moved)


def wins(played: paper.Played) -> bool:
    return bool(played.evenings[-1].table.game.leaders == (0,))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=300)
    seeds = range(parser.parse_args().seeds)
    for name, known in (("first game", 0), ("later game", BASICS)):
        for how in choosers(0):
            games = [game(seed, how, known) for seed in seeds]
            turns = sum(map(childrens_turns, games))
            asks = [aims(ask) for played in games for ask in played.asked("tune")]
            unlike = sum(len(set(told.values())) > 1 for told in asks)
            taught = max(
                len(played.asked("next-tile")) / childrens_turns(played) for played in games
            )
            print(
                f"{name}, choosing {how}: wins {sum(map(wins, games)) / len(games):.0%}; "
                f"of {turns / len(games):.1f} turns, {len(asks) / turns:.0%} offer a choice and "
                f"{unlike / turns:.0%} unlike aims; at most {taught:.0%} have a right answer"
            )
            heard = Counter(
                aim
                for played in games
                for aim in {
                    a for t in CHOICES for ask in played.asked(t) for a in aims(ask).values()
                }
            )
            print("  games that offer:", *(f"{a} {heard[a] / len(games):.0%}" for a in PREFERENCE))


if __name__ == "__main__":
    main()
