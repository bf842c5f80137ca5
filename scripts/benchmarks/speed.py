"""How soon the game replies, beside the textbook loop, measured from outside in the virtual room.

python -m scripts.benchmarks.speed [--questions FILE] [--choices N] [--busy | --one-core]

It plays a first evening with Piper and an empty speech cache, or with --choices only asks for an
animal so many times. With --questions, recorded children answer wherever any voice will do, and
name the animals, which are renamed "one" to "four".
"""

import argparse
import csv
import itertools
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from scripts.benchmarks.timed_evening import evening, reply_time
from tests.harness import models, voices
from tests.harness.room import Room
from tests.harness.running import game_in
from voice_game.audio.files import read_sound
from voice_game.audio.samples import Clip
from voice_game.conversation.profile import ANIMALS

KOREAN_WORDS = ("고양이", "사자", "엄마", "다섯", "사과", "아니요")
NUMBERS = ("one", "two", "three", "four")


def textbook(count: int) -> list[float]:
    loop = "scripts.benchmarks.textbook_loop"
    command = [sys.executable, "-m", loop, str(models.MODELS / "vosk-ko"), *KOREAN_WORDS]
    times = []
    with (
        Room(noise_db=-60) as room,
        subprocess.Popen(
            command, env=room.env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as process,
    ):
        try:
            assert process.stderr is not None
            next(line for line in process.stderr if line == b"ready\n")
            for word in itertools.islice(itertools.cycle(KOREAN_WORDS), count):
                room.wait_for_quiet(1, 20)
                times.append(reply_time(room, voices.espeak(word, "ko")))
        finally:
            process.kill()
    return times


def choices(count: int, clips: dict[str, list[Clip]]) -> list[tuple[float, bool]]:
    """For each answer, its reply time and whether it was understood at once."""
    dice, results, retrying = random.Random(1), list[tuple[float, bool]](), False
    with (
        Room(echo=0.3, noise_db=-60) as room,
        game_in(room, "play", "dodo", "--players", "2", show=False) as game,
    ):
        while len(results) < count:
            question = game.play_until({"event": "listen"})
            if question["choices"] == list(clips) and not retrying:
                word = dice.choice(question["choices"])
                seconds = reply_time(room, dice.choice(clips[word]))
                answer = game.play_until({"event": "heard"})["answer"]
                results.append((seconds, answer == word))
                retrying = answer is None
            else:  # A typed "oops" brings the first child's question round again.
                second_child = question["topic"] == "animal" and not retrying
                game.press("oops\n" if second_child else "\n")
                retrying = False
    return results


def rename_animals(home: Path, names: tuple[str, ...]) -> None:
    """The lines around the question are cut short too, which saves minutes."""
    pairs = zip(ANIMALS, names, strict=False)
    nouns = "".join(f'{animal} = {{ name = "{name}" }}\n' for animal, name in pairs)
    lines = 'animal_first = "Who are you?"\nanimal_next = "And you?"\noops = "Oops!"\n'
    (home / "languages" / "en").mkdir(parents=True)
    (home / "languages" / "en" / "short.toml").write_text(f"[nouns]\n{nouns}[lines]\n{lines}")


def childrens_numbers(questions: Path) -> dict[str, list[Clip]]:
    clips: dict[str, list[Clip]] = {number: [] for number in NUMBERS}
    with questions.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["group"] == "child-answer" and row["answer"] in NUMBERS:
                clips[row["answer"]].append(read_sound(questions.parent / row["path"]))
    return clips


@contextmanager
def busy_cores(count: int) -> Iterator[None]:
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: 0"]) for _ in range(count)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()


def first_evening(home: Path, minutes: float, words: list[Clip]) -> dict[str, list[float]]:
    (home / "models").mkdir()
    for model in models.MODELS.iterdir():
        if model.name != "speech":
            (home / "models" / model.name).symlink_to(model)
    os.environ["VOICE_GAME_MODELS"] = str(home / "models")
    found = evening("en", "piper", 60 * minutes, words)
    print(f"{found.seconds:.0f} s: {found.underruns} underruns, {found.megabytes:.0f} MB")
    return {"every question": found.replies, **found.by_kind}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=Path)
    parser.add_argument("--choices", type=int)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--busy", action="store_true", help="another program on every core")
    parser.add_argument("--one-core", action="store_true")
    arguments = parser.parse_args()
    models.fetch()
    if arguments.one_core and sys.platform == "linux":
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    if arguments.questions:
        clips = childrens_numbers(arguments.questions)
    else:
        clips = {animal: [voices.spoken(animal)] for animal in ANIMALS[:4]}
    others = (os.cpu_count() or 1) if arguments.busy else 0
    with tempfile.TemporaryDirectory() as home, busy_cores(others):
        os.environ |= {"VOICE_GAME_HOME": home, "LANGUAGE": "en"}
        if arguments.choices:
            rename_animals(Path(home), tuple(clips))
            results = choices(arguments.choices, clips)
            ours = {
                "every choice": [seconds for seconds, _ in results],
                "understood at once": [seconds for seconds, understood in results if understood],
            }
        else:
            words = list(itertools.chain(*clips.values()))
            ours = first_evening(Path(home), arguments.minutes, words)
        baseline = textbook(2 * len(KOREAN_WORDS))
    usual = float(np.median(baseline))
    for name, times in {"textbook loop": baseline, **ours}.items():
        median, slow = np.percentile(times, (50, 95))
        print(
            f"{name:26} {len(times):3} answers  median {median:.2f} s ({median / usual:.2f} of the "
            f"textbook median)  95th percentile {slow:.2f} s ({slow / usual:.2f})"
        )


if __name__ == "__main__":
    main()
