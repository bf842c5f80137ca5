"""How soon the game replies, beside the textbook loop, measured from outside in the virtual room.

bench_speed.py [--answers N] [--questions questions.tsv]

With --questions, the four shapes are renamed "one" to "four", and recorded children name them.
"""

import argparse
import csv
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests import models, voices
from tests.room import Room
from tests.running import game_in
from voice_game.audio.files import read_sound
from voice_game.audio.samples import Clip
from voice_game.games.dodo.tiles import SHAPES

KOREAN_WORDS = ("고양이", "사자", "엄마", "다섯", "사과", "아니요")
NUMBERS = ("one", "two", "three", "four")
WORD_ENDS_DB = -30  # Below the word's loudest 10 ms.


def up_to_last_sound(clip: Clip) -> Clip:
    size = clip.rate // 100
    frames = clip.samples[: len(clip.samples) // size * size].reshape(-1, size)
    levels = 10 * np.log10(np.mean(frames**2, axis=1) + 1e-12)
    last = np.flatnonzero(levels > levels.max() + WORD_ENDS_DB)[-1]
    return Clip(clip.samples[: (last + 1) * size], clip.rate)


def reply_time(room: Room, clip: Clip) -> float:
    word = up_to_last_sound(clip)
    _, ended = room.say(word.samples, word.rate)
    return float(room.wait_for_sound(20, since=ended) - ended)


def textbook(count: int) -> list[float]:
    loop = Path(__file__).with_name("textbook_loop.py")
    command = [sys.executable, str(loop), str(models.MODELS / "vosk-ko"), *KOREAN_WORDS]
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


def ours(
    count: int, clips: dict[str, list[Clip]], names: tuple[str, ...]
) -> list[tuple[float, bool]]:
    """Each first try at naming a shape: its reply time, and whether it was understood at once."""
    dice, results = random.Random(1), list[tuple[float, bool]]()
    while len(results) < count:
        with tempfile.TemporaryDirectory() as home:
            os.environ["VOICE_GAME_HOME"] = home
            set_up_family(Path(home), names)
            arguments = ("play", "dodo", "--players", "4", "--seed", str(len(results)))
            with (
                Room(echo=0.3, noise_db=-60) as room,
                game_in(room, *arguments, show=False) as game,
            ):
                retrying = False
                while len(results) < count:
                    question = game.play_until({"event": "listen"})
                    if question["kind"] == "story":
                        break
                    time.sleep(0.3)
                    if question["topic"] != "draw" or retrying:
                        game.press(f"{question['default']}\n")
                        retrying = False
                        continue
                    word = dice.choice(question["choices"])
                    seconds = reply_time(room, dice.choice(clips[word]))
                    answer = game.play_until({"event": "heard"})["answer"]
                    results.append((seconds, answer == word))
                    retrying = answer is None
    return results


def set_up_family(home: Path, names: tuple[str, ...]) -> None:
    children = (f"[child {name}]\ndraw_level = name\n" for name in ("Ana", "Bo", "Cy", "Di"))
    (home / "settings.ini").write_text("[game]\nlanguage = en\n" + "".join(children))
    (home / "languages" / "en").mkdir(parents=True)
    nouns = (
        f'{shape} = {{ name = "{name}" }}\n' for shape, name in zip(SHAPES, names, strict=True)
    )
    (home / "languages" / "en" / "shapes.toml").write_text("[nouns]\n" + "".join(nouns))


def childrens_numbers(questions: Path) -> dict[str, list[Clip]]:
    clips = defaultdict(list)
    with questions.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["group"] == "child-answer" and row["answer"] in NUMBERS:
                clips[row["answer"]].append(read_sound(questions.parent / row["path"]))
    return clips


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=40)
    parser.add_argument("--questions", type=Path)
    arguments = parser.parse_args()
    models.fetch()
    if arguments.questions:
        results = ours(arguments.answers, childrens_numbers(arguments.questions), NUMBERS)
    else:
        results = ours(arguments.answers, {s: [voices.spoken(s)] for s in SHAPES}, SHAPES)
    baseline = textbook(arguments.answers)
    usual = float(np.median(baseline))
    for name, times in {
        "textbook loop": baseline,
        "ours, every answer": [seconds for seconds, _ in results],
        "ours, understood at once": [seconds for seconds, understood in results if understood],
    }.items():
        median, slow = np.percentile(times, (50, 95))
        print(
            f"{name:26} {len(times):3} answers  median {median:.2f} s ({median / usual:.2f} of the "
            f"textbook median)  95th percentile {slow:.2f} s ({slow / usual:.2f})"
        )


if __name__ == "__main__":
    main()
