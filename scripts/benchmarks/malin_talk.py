"""Count what the narrator says in short games of Malin ma ligne, from hello to good night.

python -m scripts.benchmarks.malin_talk [--seeds 50] [--level first]

Each seed gives two evenings, for 1, 2 and 5 children who always answer rightly. French "un" counts
as a numeral.
"""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from tests.harness import paper
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import Ask, Say
from voice_game.languages.wording import Wording

# "Un" and "une" count even as articles. Larger numbers are only ever written in figures.
_NUMERAL = re.compile(
    r"\b(\d+|one|two|three|four|five|fifty|une?|deux|trois|quatre|cinq|cinquante)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Talk:
    words_per_answer: float
    numerals: int


def talk_in(played: paper.Played, language: str) -> Talk:
    """A game has the same steps in any language, so one game serves for all."""
    wording = Wording(paper.LANGUAGES[language])
    text = " ".join(wording.word(line).text for line in played.of(Say))
    words = sum(any(map(str.isalnum, word)) for word in text.split())
    return Talk(words / len(played.of(Ask)), len(_NUMERAL.findall(text)))


def evenings(
    seed: int, players: int, level: str = "auto", count: int = 2
) -> Iterator[paper.Played]:
    """Plays a new family's first evenings. Right answers are the worst case, being the fewest."""
    usual, memory = Profile(options={"malin_level": level}), None
    for evening in range(count):
        played = paper.play(
            game="malin", players=players, seed=seed + 1000 * evening, usual=usual, memory=memory
        )
        memory = played.memory
        yield played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--level", choices=("auto", "first", "easy", "full"), default="auto")
    arguments = parser.parse_args()
    print("children  language  words an answer (mean, most)  numerals (mean, most)")
    for players in (1, 2, 5):
        seeds = range(arguments.seeds)
        games = [game for seed in seeds for game in evenings(seed, players, arguments.level)]
        for language in paper.LANGUAGES:
            talks = [talk_in(game, language) for game in games]
            words, numerals = [t.words_per_answer for t in talks], [t.numerals for t in talks]
            figures = f"{fmean(words):22.1f} {max(words):6.1f} {fmean(numerals):15.1f}"
            print(f"{players:8}  {language:8}  {figures} {max(numerals):6}")


if __name__ == "__main__":
    main()
