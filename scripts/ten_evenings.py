"""Play ten evenings in one home, on paper, and print how fresh and how brief each one is.

    .venv/bin/python -m scripts.ten_evenings [--language fr] [--read N]

Two named children answer from the spoken menu, with sentences of seeded lengths. Times are
estimates: 0.4 s a word, 1 s an effect, 2 s an answer, 8 s a sentence and 5 s to hear it back.
"""

import argparse
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tests.harness import paper
from voice_game.conversation import steps
from voice_game.conversation.profile import Profile

CHILDREN = (Profile("Maya"), Profile("Oscar"))
VOICED_SECONDS = {"Maya": (0.5, 0.6, 1.2, 2.0), "Oscar": (0.6, 2.0, 3.5, 5.0)}
CHAPTER_EVENINGS = (4, 8)


@dataclass(frozen=True)
class Figures:
    heard_before: (
        float  # The share of the narrator's words that are in a line of an earlier evening.
    )
    heard_before_in_story: float
    words_per_answer: float
    minutes: float
    transcript: str


def children(evening: int, seed: int) -> Callable[[Any], object]:
    dice = random.Random(f"{seed}:{evening}")

    def answer(request: Any) -> object:
        if request.topic == "sentence":
            seconds = dice.choice(VOICED_SECONDS[request.slot.teller.profile.name])
            return steps.Told("brief" if seconds < 0.8 else "kept", voiced_seconds=seconds)
        if request.topic == "more":
            return steps.Told("command", "no-more")
        if request.topic == "world":
            chapter = evening in CHAPTER_EVENINGS
            return steps.Answer("carry-on" if chapter else dice.choice(request.options[:2]))
        return paper.willing(request)

    return answer


def evenings(language: str = "en", seed: int = 0) -> Iterator[Figures]:
    played, heard = None, set[str]()
    for evening in range(1, 11):
        earlier: dict[str, object] = {}
        if played:
            earlier = {"memory": played.memory, "uses": played.uses, "stories": played.stories}
        played = paper.play(
            children(evening, seed),
            seed=100 * seed + evening,
            language=language,
            children=CHILDREN,
            **earlier,
        )
        at, lines = played.at_line, played.said
        story = lines[at["story_time"] : at["story_begins"]]
        answers = len(played.of((steps.Ask, steps.Record)))
        yield Figures(
            _share(lines, heard),
            _share(story, heard),
            _words(lines) / answers,
            played.seconds / 60,
            played.text,
        )
        heard.update(lines)


def _words(lines: list[str]) -> int:
    return sum(any(map(str.isalnum, word)) for line in lines for word in line.split())


def _share(lines: list[str], heard: set[str]) -> float:
    return _words([line for line in lines if line in heard]) / _words(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", default="en")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--read", type=int, metavar="N", help="print this evening's transcript")
    arguments = parser.parse_args()
    all_ten = list(evenings(arguments.language, arguments.seed))
    if arguments.read:
        print(all_ten[arguments.read - 1].transcript)
    print("evening  heard before  at story time  words an answer  minutes")
    for number, each in enumerate(all_ten, 1):
        shares = f"{each.heard_before:12.0%}  {each.heard_before_in_story:13.0%}"
        print(f"{number:7}  {shares}  {each.words_per_answer:15.1f}  {each.minutes:7.1f}")


if __name__ == "__main__":
    main()
