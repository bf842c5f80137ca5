"""Play twenty evenings in one home, on paper, and print how fresh and how brief each one is.

    .venv/bin/python -m scripts.benchmarks.twenty_evenings [--language fr] [--read N | --stories]

Two named children answer from the spoken menu, with sentences of seeded lengths. Times are
estimates: 0.4 s a word, 1 s an effect, 2 s an answer, 8 s a sentence and 3 s to hear it back.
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
EVENINGS, CHAPTER_EVENINGS = 20, (4, 8, 15)


@dataclass(frozen=True)
class Figures:
    plot: str
    questions: int
    questions_asked_before: int
    heard_before_in_story: float  # The share of story time's words that are in a line heard before.
    words_per_answer: float  # The read-back is not counted.
    minutes: float
    transcript: str
    story: str


def children(evening: int, seed: int) -> Callable[[Any], object]:
    dice = random.Random(f"{seed}:{evening}")

    def answer(request: Any) -> object:
        if request.topic == "sentence":
            seconds = dice.choice(VOICED_SECONDS[request.slot.teller.profile.name])
            return steps.Told("brief" if seconds < 0.8 else "kept", voiced_seconds=seconds)
        if request.topic == "more":
            return steps.Told("command", "no-more")
        if request.topic == "world" and evening in CHAPTER_EVENINGS:
            return steps.Answer("carry-on")
        if request.topic in ("world", "fork"):
            return steps.Answer(dice.choice(request.options[:2]))
        return paper.willing(request)

    return answer


def evenings(language: str = "en", seed: int = 0, **setup: object) -> Iterator[Figures]:
    played, heard, asked = None, set[str](), set[str]()
    for evening in range(1, EVENINGS + 1):
        played = paper.play(
            children(evening, seed),
            seed=100 * seed + evening,
            language=language,
            children=CHILDREN,
            after=played,
            **setup,
        )
        at, lines = played.at_line, played.said
        story = lines[at["story_time"] : at["story_begins"]]
        yield Figures(
            played.of(steps.PlotChosen)[0].plot,
            len(played.questions),
            sum(question in asked for question in played.questions),
            _words([line for line in story if line in heard]) / _words(story),
            _words(lines) / len(played.of((steps.Ask, steps.Record))),
            played.seconds / 60,
            played.text,
            "\n".join(played.read_back),
        )
        heard.update(lines)
        asked.update(played.questions)


def _words(lines: list[str]) -> int:
    return sum(map(paper.count_words, lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", default="en")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--length", default="normal", choices=("short", "normal", "long"))
    parser.add_argument("--read", type=int, metavar="N", help="print this evening's transcript")
    parser.add_argument("--stories", nargs="*", metavar="PLOT", help="print these plots' stories")
    arguments = parser.parse_args()
    options = {"story_length": arguments.length}
    played = list(evenings(arguments.language, arguments.seed, options=options))
    if arguments.read:
        print(played[arguments.read - 1].transcript)
    for each in played if arguments.stories is not None else ():
        if each.plot in (arguments.stories or [each.plot]):
            print(f"== {each.plot}\n{each.story}\n")
    print("evening  plot      questions asked before  story heard before  words an answer  minutes")
    for number, each in enumerate(played, 1):
        fresh = f"{each.questions_asked_before:22}  {each.heard_before_in_story:18.0%}"
        brief = f"{each.words_per_answer:15.1f}  {each.minutes:7.1f}"
        print(f"{number:7}  {each.plot:8}  {fresh}  {brief}")
    repeated = sum(each.questions_asked_before for each in played)
    print(f"Questions asked before: {repeated} of {sum(each.questions for each in played)}")


if __name__ == "__main__":
    main()
