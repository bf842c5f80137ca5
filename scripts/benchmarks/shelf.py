"""How the shelf's size affects listing, starting a game and keeping a sentence.

Run: .venv/bin/python -m scripts.benchmarks.shelf
Listing and starting are timed in a fresh process, its start included, with the files cached.
Figures are medians of 9 runs, with ten sentences a story.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import numpy as np

from voice_game.audio.samples import Clip
from voice_game.stories import manifest, names
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story

TEN_YEARS = 3_650
SENTENCES = 10
RUNS = 9

_SHELF = (
    "import sys, pathlib; from voice_game.stories.shelf import Shelf;"
    "shelf = Shelf(pathlib.Path(sys.argv[1]));"
)
_JOBS = {
    "list every story": ["-c", _SHELF + "[print(s.id, s.title) for s in shelf.stories()]"],
    "start a game": ["-c", _SHELF + "next(shelf.newest_first()); shelf.begin('A story', 'en')"],
}


def sentence(index: int) -> Sentence:
    caption = "Once upon a time there was a big castle and a frog lived in it."
    file = names.new_sound(index, [])
    return Sentence(index, "castle", "the castle", "bear", "Bear", "", "", file, 6.5, caption)


def fill(folder: Path, count: int) -> None:
    """Only story.json is written, since neither listing nor starting opens a sound file."""
    sentences = tuple(map(sentence, range(SENTENCES)))
    for night in range(count):
        evening = datetime(2010, 1, 1, 19) + timedelta(days=night)
        story_id = names.new_id(evening, [])
        story = Story(story_id, "The castle", "en", evening.isoformat(), True, False, sentences)
        (folder / story_id).mkdir(parents=True)
        (folder / story_id / manifest.NAME).write_bytes(manifest.encode(story))


def run(arguments: list[str], folder: Path) -> None:
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[2])}
    command = [sys.executable, *arguments, str(folder)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)


def keep(folder: Path, voice: Clip) -> None:
    shelf = Shelf(folder)
    shelf.keep(shelf.get("last").id, sentence(0), voice)


def compare(name: str, job: Callable[[Path], None], folders: list[Path]) -> None:
    seconds: dict[Path, list[float]] = {folder: [] for folder in folders}
    for _ in range(RUNS):
        for folder in folders:  # In turns, so that a busy moment costs both alike.
            start = time.perf_counter()
            job(folder)
            seconds[folder].append(time.perf_counter() - start)
    small, large = (statistics.median(each) for each in seconds.values())
    print(f"{name:<22}{small:>9.3f} s{large:>13.3f} s{large / small:>8.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, "small"), Path(scratch, "large")]
        fill(folders[0], 1)
        fill(folders[1], TEN_YEARS)
        print(f"{f'median of {RUNS}':<22}{'1 story':>11}{f'{TEN_YEARS} stories':>15}{'ratio':>8}")
        for name, arguments in _JOBS.items():
            compare(name, partial(run, arguments), folders)
        noise = np.random.default_rng(0).normal(0, 0.05, 480_000).astype(np.float32)
        compare("keep 10 s of sound", partial(keep, voice=Clip(noise, 48_000)), folders)


if __name__ == "__main__":
    main()
