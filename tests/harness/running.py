"""Runs the unmodified program, in the virtual room or with no sound device at all."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.harness import voices
from tests.harness.room import RATE
from voice_game.audio.samples import Clip

PROGRAM = [sys.executable, "-m", "voice_game"]
NO_DEVICE = {
    "ALSA_CONFIG_PATH": str(Path(__file__).with_name("no-devices.conf")),
    "PULSE_SERVER": "unix:/nowhere",
}
TYPED_SENTENCE = "Once there was a tiger."
needs_room = pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs PulseAudio")


def run(*arguments, typed="", **env):
    env = os.environ | NO_DEVICE | env
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(
        command, input=typed, env=env, capture_output=True, encoding="utf-8", timeout=600
    )


def typed_game(*arguments, answers=None, **options):
    """With no sound device, type a line at each question, whichever questions the game has.

    `answers` has lines by topic. After those a sentence is TYPED_SENTENCE, and all else is Enter.
    The result has the `trace`, which goes through a pipe so that it needs no disk.
    """
    waiting, trace = {topic: list(lines) for topic, lines in (answers or {}).items()}, []
    keys_in, keys_out = os.pipe()

    def answer(events):
        with open(keys_out, "wb", 0) as keys:
            for event in map(json.loads, events):
                trace.append(event)
                if event["event"] == "listen":
                    usual = TYPED_SENTENCE if event["topic"] == "sentence" else ""
                    keys.write(f"{(waiting.get(event['topic']) or [usual]).pop(0)}\n".encode())

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120} | options
    following = _trace_in_a_file if sys.platform == "win32" else _trace_in_a_pipe
    with following() as (path, lines, inherited):
        typist = threading.Thread(target=answer, args=[lines], daemon=True)
        typist.start()
        result = subprocess.run(
            [*PROGRAM, *map(str, arguments), "--trace", path],
            stdin=keys_in,
            pass_fds=inherited,
            env=os.environ | NO_DEVICE,
            encoding="utf-8",
            **options,
        )
    typist.join()
    os.close(keys_in)
    result.trace = trace
    result.tiles = [event["tile"] for event in trace if event.get("topic") == "sentence"]
    return result


@contextmanager
def _trace_in_a_pipe():
    """Gives the path to write to, its lines as they come, and what the game must inherit."""
    reading, writing = os.pipe()

    def lines():
        with open(reading, "rb") as pipe:
            yield from pipe

    try:
        yield f"/dev/fd/{writing}", lines(), [writing]
    finally:
        os.close(writing)


@contextmanager
def _trace_in_a_file():
    """Windows cannot append to a pipe."""
    path, over = Path(os.environ["VOICE_GAME_HOME"]).with_name("trace"), threading.Event()
    path.write_bytes(b"")

    def lines():
        with path.open("rb") as file:
            is_last, unfinished = False, b""
            while not is_last:
                is_last = over.wait(0.02)
                *whole, unfinished = (unfinished + file.read()).split(b"\n")
                yield from whole

    try:
        yield path, lines(), []
    finally:
        over.set()


def listed_stories():
    return json.loads(run("stories", "--json").stdout)


def read_trace(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


@contextmanager
def game_in(room, *arguments, program=PROGRAM, language="en", show=True):
    # Loading the pretend child's voice takes longer than the game waits for an answer.
    voices.story_sentences()
    voices.spoken(voices.TITLE, language)
    with tempfile.TemporaryDirectory() as folder:
        trace, log = Path(folder, "trace"), Path(folder, "log")
        trace.touch()
        command = [*program, *arguments, "--trace", str(trace)]
        with (
            log.open("w") as output,
            trace.open(encoding="utf-8") as lines,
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
                    print(log.read_text("utf-8"))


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
            elif event["event"] == "sleep":
                self.press()
        return event

    def finish(self, answer=None):
        reason = self.play_until({"event": "end"}, answer)["reason"]
        assert self.process.wait(30) == 0
        assert "Traceback" not in self.log.read_text("utf-8")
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
