"""Runs the unmodified program, in the virtual room or with no sound device at all."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests import voices
from tests.room import RATE
from voice_game.audio.samples import Clip

PROGRAM = [sys.executable, "-m", "voice_game"]
NO_DEVICE = {
    "ALSA_CONFIG_PATH": str(Path(__file__).with_name("no-devices.conf")),
    "PULSE_SERVER": "unix:/nowhere",
}
needs_room = pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs PulseAudio")


def run(*arguments, typed="", **env):
    env = os.environ | NO_DEVICE | env
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(
        command, input=typed, env=env, capture_output=True, text=True, timeout=600
    )


def listed_stories():
    return json.loads(run("stories", "--json").stdout)


def read_trace(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@contextmanager
def game_in(room, *arguments, program=PROGRAM, language="en", show=True):
    with tempfile.TemporaryDirectory() as folder:
        trace, log = Path(folder, "trace"), Path(folder, "log")
        trace.touch()
        command = [*program, *arguments, "--trace", str(trace)]
        with (
            log.open("w") as output,
            trace.open() as lines,
            subprocess.Popen(
                command,
                env=room.env,
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
            ) as process,
        ):
            try:
                yield Running(room, process, lines, log, language)
            finally:
                process.kill()
                if show:
                    print(log.read_text())


class Running:
    """A game in progress, followed through its trace as an outside check would."""

    def __init__(self, room, process, lines, log, language):
        self.room, self.process, self.log, self.language = room, process, log, language
        self.started = time.monotonic()
        self.seen = []
        self.told = []
        self._lines = lines

    def next_event(self, timeout=90):
        deadline, line = time.monotonic() + timeout, ""
        while True:
            ended = self.process.poll() is not None
            line += self._lines.readline()
            if line.endswith("\n"):
                self.seen.append({**json.loads(line), "seen_at": time.monotonic()})
                return self.seen[-1]
            assert not ended, "the game exited with no end event"
            assert time.monotonic() < deadline, "the game fell silent"
            time.sleep(0.01)

    def play_until(self, wanted, answer=None, timeout=1200):
        """Answer each question until an event has all of the `wanted` fields."""
        deadline = time.monotonic() + timeout
        while not wanted.items() <= (event := self.next_event()).items():
            assert event["event"] != "end", f"the game ended before {wanted}: {event}"
            assert time.monotonic() < deadline, f"no {wanted}"
            if event["event"] == "listen":
                (answer or self.speak)(event)
        return event

    def finish(self, answer=None):
        reason = self.play_until({"event": "end"}, answer)["reason"]
        assert self.process.wait(30) == 0
        assert "Traceback" not in self.log.read_text()
        return reason

    def speak(self, question):
        if clip := voices.obliging_answer(question, self.told, self.language):
            self.say(clip)

    def say(self, clip):
        return self.room.say(clip.samples, clip.rate)

    def press(self, keys="\n"):
        self.process.stdin.write(keys.encode())
        self.process.stdin.flush()

    def events(self, name):
        return [event for event in self.seen if event["event"] == name]

    def played_since(self, moment):
        return Clip(self.room.heard(moment), RATE)
