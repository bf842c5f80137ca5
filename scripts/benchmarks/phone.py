"""How much later the game replies on a phone than on the computer, in the virtual room.

python -m scripts.benchmarks.phone [--answers N] [--rounds N]

Each way plays the same game with the same voice, and they take turns, so that they share whatever
else the computer is doing. The phone is Chromium behind a simulated good Wi-Fi link.
"""

import argparse
import os
import tempfile
from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np
import psutil

from scripts.benchmarks.timed_evening import reply_time
from tests.harness import models, voices
from tests.harness.phones import REFUSING_SOCKETS, game_on_phone
from tests.harness.room import Room
from tests.harness.running import game_in

GAME = ("play", "dodo", "--players", "2", "--seed", "1", "--voice", "piper")
COMPUTER = "computer"


def draw_replies(room: Room, game: Any, count: int) -> list[float]:
    """Only draws are timed, since a choice's time depends mostly on the recogniser."""
    times: list[float] = []
    while len(times) < count:
        question = game.play_until({"event": "listen"})
        if question["topic"] == "draw":
            times.append(reply_time(room, voices.spoken(question["default"])))
        else:
            game.speak(question)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=8, help="in each game")
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    models.fetch()
    ways = {
        COMPUTER: game_in,
        "phone, by WebSocket": game_on_phone,
        "phone, by requests": partial(game_on_phone, script=REFUSING_SOCKETS),
    }
    times: dict[str, list[float]] = defaultdict(list)
    for name, way in [*ways.items()] * arguments.rounds:
        with tempfile.TemporaryDirectory() as home, Room(echo=0.3, noise_db=-60) as room:
            os.environ.update(
                VOICE_GAME_HOME=home, VOICE_GAME_MODELS=str(models.MODELS), LANGUAGE="en"
            )
            with way(room, *GAME, show=False) as game:
                times[name] += (replies := draw_replies(room, game, arguments.answers))
        print(f"{name}: {np.median(replies):.2f} s, load {psutil.getloadavg()[0]:.1f}", flush=True)
    usual = np.median(times[COMPUTER])
    for name, seconds in times.items():
        median, slow = np.percentile(seconds, (50, 95))
        print(
            f"{name:20} {len(seconds):3} answers  median {median:.2f} s ({median - usual:+.2f} s, "
            f"{median / usual:.2f} of the computer's)  95th percentile {slow:.2f} s"
        )


if __name__ == "__main__":
    main()
