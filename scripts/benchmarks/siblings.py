"""How often a brother's talk draws a tile, and a baby's cry is taken for an answer.

python -m scripts.benchmarks.siblings MANIFEST.tsv
"""

import argparse
import contextlib
import io
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from scripts.benchmarks.accuracy import ours
from tests.harness.simulating import Simulation
from tests.harness.speech import load, read_table
from voice_game.audio.samples import HEARING_RATE, Clip, Samples

_QUESTIONS = (
    ("en", "yes,no"),
    ("en", "rabbit,bear,fox,mouse"),
    ("en", "one,two,three"),
    ("fr", "oui,non"),
    ("fr", "lapin,ours,renard,souris"),
    ("fr", "un,deux,trois"),
)
_QUIET_PEAK = 0.03


def at_draws(sounds: list[Samples]) -> list[float | None]:
    """For each sound made at a draw, the seconds from its start to a tile, if one was drawn."""
    found: list[float | None] = []
    while len(found) < len(sounds):
        with tempfile.TemporaryDirectory() as home, contextlib.redirect_stdout(io.StringIO()):
            os.environ["VOICE_GAME_HOME"] = home
            found += _one_game(sounds[len(found) :])
    return found


def _one_game(sounds: list[Samples]) -> list[float | None]:
    evening, asked = Simulation(), list[dict[str, Any]]()

    def answer(question: dict[str, Any]) -> None:
        missed = asked and evening.events("heard", id=asked[-1]["id"])[0]["answer"] != "*"
        if question["kind"] == "story" or len(asked) == len(sounds):
            evening.interrupt()
        elif question["topic"] != "draw" or (missed and question["id"] == asked[-1]["id"] + 1):
            evening.press()
        elif evening.room.voices.busy:
            evening.room.voices.hush()
            evening.after(0.1, lambda: answer(question))
        else:
            evening.say(Clip(sounds[len(asked)], HEARING_RATE))
            asked.append({**question, "t": evening.room.now()})

    evening.answer = answer
    evening.run("dodo")
    heard = [evening.events("heard", id=each["id"])[0] for each in asked]
    return [
        end["t"] - start["t"] if end["answer"] == "*" else None
        for start, end in zip(asked, heard, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    manifest = parser.parse_args().manifest
    rows = read_table(manifest)

    def sounds(column: str, value: str) -> list[Samples]:
        return [load(manifest.parent / row["path"]) for row in rows if row[column] == value]

    talk = sounds("set", "child-sentences")[::3]
    quiet = [_QUIET_PEAK * word / np.abs(word).max() for word in sounds("set", "child-words")[::12]]
    for name, clips in (("talk", talk), ("a quiet word", quiet)):
        drawn = [each for each in at_draws(clips) if each is not None]
        print(f"{name}: {len(drawn)} of {len(clips)} drew, after {np.median(drawn):.2f} s")
    cries = [
        cry[start * HEARING_RATE :][: 3 * HEARING_RATE // 2]
        for cry in sounds("text", "[crying baby]")
        for start in range(4)
    ]
    with ours() as listen:
        heard = [listen(cry, words.split(","), code) for cry in cries for code, words in _QUESTIONS]
    print(f"a cry: {len(heard) - heard.count('-')} of {len(heard)} were a sure answer")


if __name__ == "__main__":
    main()
