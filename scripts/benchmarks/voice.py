"""Whether Kokoro keeps a child waiting, measured from outside in the virtual room.

python -m scripts.benchmarks.voice [--minutes N] [--language L] [--evenings first,fifth,piper]

It sets up with an empty speech cache, then plays the first evening, the fifth, and the first again
with Piper. With --minutes only the start of each is played in the room. The evenings between are
played on the simulated clock with a stand-in voice, and `setup` then renders what the fourth
evening's spare time would have. So the fifth has fewer lines ready than a family's would.
"""

import argparse
import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from scripts.benchmarks.timed_evening import Figures, MemoryWatch, evening
from tests.harness import models
from tests.harness.running import PROGRAM
from tests.harness.simulating import Simulation
from voice_game.family.seeds import take_seed
from voice_game.family.settings import change_setting


def set_up(language: str) -> None:
    began = time.monotonic()
    with subprocess.Popen([*PROGRAM, "setup", "--language", language]) as process:
        memory = MemoryWatch(process.pid)
    if process.returncode:
        sys.exit("Set-up failed.")
    print(f"set-up: {time.monotonic() - began:.0f} s, {memory.megabytes:.0f} MB", flush=True)


def evenings_between(home: Path, language: str) -> None:
    for _ in range(3):
        for saved in home.glob("saved-game*.json"):
            saved.unlink()
        with contextlib.redirect_stdout(io.StringIO()):
            Simulation(language).run("dodo", seed=take_seed(home))


def new_home(home: Path) -> Path:
    os.environ["VOICE_GAME_HOME"] = str(home)
    for name in ("Maya", "Oscar"):
        change_setting(home, "animal", "", name)
    return home


def print_table(results: dict[str, Figures]) -> None:
    def reply(figures: Figures, kind: str) -> str:
        median, ratio = np.median(times := figures.by_kind[kind]), ""
        if "piper" in results:
            ratio = f" ({median / np.median(results['piper'].by_kind[kind]):.2f})"
        return f"{median:.2f} s{ratio}, of {len(times)}"

    def spread(times: list[float]) -> str:
        if not times:
            return "no sentence was told"
        return f"median {np.median(times):.2f} s, most {max(times):.2f} s, of {len(times)}"

    rows: dict[str, Callable[[Figures], object]] = {
        "Played": lambda f: f"{f.seconds:.0f} s, {f.lines} lines",
        "Waits for speech over 0.3 s": lambda f: len(f.waits),
        "The longest of them": lambda f: f"{max(f.waits, default=0):.1f} s",
        "Underruns": lambda f: f.underruns,
        "Median reply to a draw (against Piper's)": lambda f: reply(f, "any"),
        "Median reply to a choice": lambda f: reply(f, "choice"),
        "Reply after the closing chime": lambda f: spread(f.after_chime),
        "Longest silence inside that reply": lambda f: spread(f.gaps_in_reply),
        "First sound": lambda f: f"{f.first_sound:.1f} s",
        "Most memory": lambda f: f"{f.megabytes:.0f} MB",
        "The whole evening was played": lambda f: "yes" if f.finished else "no",
    }
    print(f"| | {' | '.join(results)} |\n|{'---|' * (len(results) + 1)}")
    for name, cell in rows.items():
        print(f"| {name} | {' | '.join(str(cell(each)) for each in results.values())} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--language", default="en")
    parser.add_argument("--evenings", default="first,fifth,piper")
    arguments = parser.parse_args()
    language, seconds, wanted = arguments.language, 60 * arguments.minutes, arguments.evenings
    if not models.fetch_kokoro():
        sys.exit(models.NO_KOKORO)
    shutil.rmtree(models.WITH_KOKORO / "speech", ignore_errors=True)
    (models.WITH_KOKORO / "kokoro.cost").unlink(missing_ok=True)
    os.environ["VOICE_GAME_MODELS"] = str(models.WITH_KOKORO)
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        home = new_home(Path(folder, "kokoro"))
        if "first" in wanted:
            set_up(language)
            results["first"] = evening(language, "kokoro", seconds)
        if "fifth" in wanted:
            evenings_between(home, language)
            set_up(language)
            results["fifth"] = evening(language, "kokoro", seconds)
        if "piper" in wanted:
            new_home(Path(folder, "piper"))
            results["piper"] = evening(language, "piper", seconds)
    print_table(results)


if __name__ == "__main__":
    main()
