"""The real speaker and microphone, through sounddevice."""

import queue
import sys
import time
from collections import deque
from contextlib import suppress
from typing import Any

import numpy as np

from voice_game.audio.device import BLOCK_SECONDS, Block, Playback
from voice_game.audio.samples import Samples, silence
from voice_game.errors import GameError

_LATENCY = 0.04  # With 20 ms blocks, the shortest that does not glitch.
_STALL_SECONDS = 2.0
_USUAL_RATE = 48_000
# Input and output blocks do not arrive in step, so what was played waits this long to be paired.
_PAIRING_SECONDS = 0.02
_MOST_UNPAIRED_SECONDS = 0.25


class SoundCard:
    """Either half may be missing; time then still passes in real blocks."""

    simulated = False

    def __init__(self, microphone: str = "", speaker: str = "") -> None:
        self.playback = Playback()
        self.speaker_rate = self.microphone_rate = _USUAL_RATE
        self.microphone_lost = False
        self.problem = ""  # Why a half is missing, for the adult.
        self._names = {"input": microphone, "output": speaker}
        self._streams: dict[str, Any] = {}
        self._heard: queue.SimpleQueue[Samples] = queue.SimpleQueue()
        self._played: deque[Samples] = deque()
        self._unpaired: Samples | None = None
        self._owed = 0.0
        self._started = self._last_heard = self._last_played = time.monotonic()
        # The callbacks must get Python's lock well within one block, or the sound clicks.
        sys.setswitchinterval(0.001)
        self._library = self._import_library()
        try:
            self._open()
        except GameError:
            self.close()
            raise
        self.has_speaker = "output" in self._streams
        self.has_microphone = "input" in self._streams

    def now(self) -> float:
        return time.monotonic() - self._started

    def read(self) -> Block:
        if self.has_speaker and time.monotonic() - self._last_played > _STALL_SECONDS:
            # A speaker that has gone must not leave the narrator in mid-sentence for ever.
            self.reconnect()
        heard = self._next_heard()
        self._owed += len(heard) * self.speaker_rate / self.microphone_rate
        count = int(self._owed)
        self._owed -= count
        if "output" not in self._streams:
            return Block(heard, self.playback.take(count))
        return Block(heard, self._paired(count))

    def reconnect(self) -> None:
        self.close()
        # PortAudio reads the list of devices only when it starts.
        with suppress(self._library.PortAudioError):
            self._library._terminate()
        with suppress(GameError, self._library.PortAudioError):
            self._library._initialize()
            self._open()
        self._last_played = time.monotonic()

    def close(self) -> None:
        for stream in self._streams.values():
            stream.abort()
            stream.close()
        self._streams = {}

    def _import_library(self) -> Any:
        try:
            import sounddevice
        except Exception as error:  # OSError without PortAudio, or PortAudio's own at its start.
            self.problem = f"Sound is not available ({error}); on Linux, install libportaudio2."
            return None
        return sounddevice

    def _open(self) -> None:
        if self._library is None:
            return
        missing = None
        for kind in ("output", "input"):
            try:
                self._open_stream(kind)
            except self._library.PortAudioError as error:
                self.problem = f"The sound {kind} cannot be opened ({error.args[0]})."
            except GameError as error:
                missing = error
        self._last_heard = self._last_played = time.monotonic()
        self._unpaired = None
        if missing:
            raise missing

    def _open_stream(self, kind: str) -> None:
        index = self._find(kind)
        about = self._library.query_devices(index, kind)
        most_channels = about[f"max_{kind}_channels"]
        rates = dict.fromkeys((round(about["default_samplerate"]), _USUAL_RATE, 44_100, 16_000))
        formats = [(r, c) for r in rates for c in dict.fromkeys((1, 2, most_channels))]
        is_input = kind == "input"
        for rate, channels in formats:
            try:
                stream = (self._library.InputStream if is_input else self._library.OutputStream)(
                    device=index,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=round(rate * BLOCK_SECONDS),
                    latency=_LATENCY,
                    callback=self._on_input if is_input else self._on_output,
                )
            except self._library.PortAudioError:
                if (rate, channels) == formats[-1]:
                    raise
                continue
            setattr(self, "microphone_rate" if is_input else "speaker_rate", rate)
            stream.start()
            self._streams[kind] = stream
            return

    def _find(self, kind: str) -> int | None:
        if not (wanted := self._names[kind]):
            return None
        names = {
            device["index"]: device["name"]
            for device in self._library.query_devices()
            if device[f"max_{kind}_channels"]
        }
        matching = [index for index, name in names.items() if wanted.casefold() in name.casefold()]
        if not matching:
            role = "microphone" if kind == "input" else "speaker"
            present = ", ".join(names.values()) or "none"
            raise GameError(
                f"There is no {role} called “{wanted}” (found: {present}); "
                f"plug it in, or change it with `voice-game settings {role} NAME`."
            )
        return int(min(matching, key=lambda index: len(names[index])))

    def _on_input(self, data: Samples, *_: object) -> None:
        self._heard.put(data.copy())

    def _on_output(self, data: Samples, count: int, *_: object) -> None:
        block = self.playback.take(count)
        data[:] = block[:, None]
        self._played.append(block)
        self._last_played = time.monotonic()

    def _next_heard(self) -> Samples:
        listening = "input" in self._streams
        deadline = self._last_heard + _STALL_SECONDS - time.monotonic() if listening else 0
        try:
            data = self._heard.get(timeout=max(BLOCK_SECONDS, deadline))
        except queue.Empty:
            self.microphone_lost = self.has_microphone
            return silence(BLOCK_SECONDS, self.microphone_rate)
        self._last_heard, self.microphone_lost = time.monotonic(), False
        mono: Samples = data.mean(axis=1)
        return mono

    def _paired(self, count: int) -> Samples:
        fresh = [self._played.popleft() for _ in range(len(self._played))]
        if self._unpaired is None:
            backlog = self._heard.qsize()
            self._unpaired = silence(_PAIRING_SECONDS, self.speaker_rate)
            fresh = fresh[-(backlog + 1) :]
        waiting = np.concatenate([self._unpaired, *fresh])
        if self._heard.empty():  # Two devices' clocks drift apart, and a microphone drops blocks.
            spare = len(waiting) - count - round(_MOST_UNPAIRED_SECONDS * self.speaker_rate)
            waiting = waiting[-count - count :] if spare > 0 else waiting
        block, self._unpaired = waiting[:count], waiting[count:]
        return np.pad(block, (0, count - len(block)))
