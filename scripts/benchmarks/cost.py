"""What the game costs: time to its first sound, CPU while it waits, memory over ten games."""

import io
import os
import statistics
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import psutil

from tests.harness import models, simulating
from tests.harness.room import Room
from tests.harness.running import game_in

STARTS, WAITING_SECONDS, GAMES = 5, 6, 10
PLAY = [sys.executable, str(Path(__file__).parents[1] / "play.py")]


def family_of(pid: int) -> list[psutil.Process]:
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def megabytes(processes: list[psutil.Process]) -> float:
    return sum(process.memory_info().rss for process in processes) / 1e6


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(process.cpu_times().user + process.cpu_times().system for process in processes)


def first_sounds() -> None:
    times = []
    for _ in range(STARTS):
        with Room(noise_db=-60) as room, game_in(room, program=PLAY, show=False) as game:
            times.append(room.wait_for_sound(20, since=game.started) - game.started)
    print(f"first sound: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")


def one_evening() -> None:
    shares, sizes = [], []
    with (
        Room(echo=0.3, noise_db=-60) as room,
        game_in(room, "play", "tell", "--players", "2", show=False) as game,
    ):
        while (event := game.next_event())["event"] != "end":
            processes = family_of(game.process.pid)
            sizes.append(megabytes(processes))
            if event["event"] == "listen":
                before = cpu_seconds(processes)
                time.sleep(WAITING_SECONDS)
                shares.append((cpu_seconds(processes) - before) / WAITING_SECONDS)
                game.speak(event)
    print(f"waiting: median {statistics.median(shares):.1%} of a core, most {max(shares):.1%}")
    print(f"memory: at most {max(sizes):.0f} MB resident, all processes together")


def ten_games() -> None:
    """On the simulated clock, in this process: the sizes include the pretend children."""
    evening, sizes = simulating.Simulation(real=["workers"]), list[float]()
    evening.room.taping, evening.longest = False, GAMES * 900

    def between_games(_: Any) -> None:
        evening.seen.clear()
        sizes.append(megabytes(family_of(os.getpid())))
        evening.press("option", "more" if len(sizes) < GAMES else "goodnight")

    evening.on(simulating.listening("after"), between_games, times=GAMES)
    with redirect_stdout(io.StringIO()):
        evening.run("")
    print("after each game:", *(f"{size:.0f}" for size in sizes), "MB")
    print(f"last game over third: {sizes[-1] / sizes[2]:.2f}")


def main() -> None:
    models.fetch()
    for measure in (first_sounds, one_evening, ten_games):
        with tempfile.TemporaryDirectory() as home:
            os.environ |= {"VOICE_GAME_HOME": home, "LANGUAGE": "en"}
            measure()


if __name__ == "__main__":
    main()
