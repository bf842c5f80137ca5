"""The real speaker and microphone, through sounddevice."""

import gc
import logging
import queue
import sys
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import numpy as np

from voice_game.audio.conditioning import ChannelMixer
from voice_game.audio.device import BLOCK_SECONDS, Block, Playback
from voice_game.audio.samples import Samples, silence
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message

# With 20 ms blocks, 0.04 s is the least that works. The speaker has one block more, in case a
# callback is late.
_LATENCIES = {"input": 0.04, "output": 0.06}
_CROWDED_LATENCY = 0.18  # Short of cores, the whole program stood still for up to 0.16 s.
_MOST_LATENCY = 0.24  # The speaker's is doubled whenever a busy computer lets it run dry.
_DRAINED_SECONDS = 0.5
_WAKING_SECONDS = 0.8  # A speaker that was just plugged in swallows this much.
_STALL_SECONDS = 2.0
_USUAL_RATE = 48_000
# Input and output blocks do not arrive in step, so what was played waits this long to be paired.
_PAIRING_SECONDS = 0.02
_MOST_UNPAIRED_SECONDS = 0.25


class SoundCard:
    """Either half may be missing; time then still passes in real blocks."""

    def __init__(
        self, microphone: str = "", speaker: str = "", *, short_of_cores: bool = False
    ) -> None:
        self.playback = Playback()
        self.speaker_rate = self.microphone_rate = _USUAL_RATE
        self.microphone_lost = self.speaker_lost = False
        self.unavailable: Message | None = None  # Why there is no sound at all, and its cure.
        self._names = {"input": microphone, "output": speaker}
        self._wanted: tuple[str, ...] = ("output", "input")
        self._streams: dict[str, Any] = {}
        self._heard: queue.SimpleQueue[Samples] = queue.SimpleQueue()
        self._played: deque[Samples] = deque()
        self._unpaired: Samples | None = None
        self._owed = 0.0
        self._mixer = ChannelMixer()
        self._waking_samples = 0
        self._underruns = 0
        self._latencies = dict(_LATENCIES)
        if short_of_cores:
            self._latencies["output"] = _CROWDED_LATENCY
        self._ran_dry = False  # This says whether the speaker has run dry since it was opened.
        self._started = self._last_heard = self._last_played = self._last_sound = time.monotonic()
        # The callbacks must get Python's lock well within one block, or the sound clicks.
        sys.setswitchinterval(0.001)
        # Collecting all that start-up made would hold it for several blocks.
        gc.freeze()
        self._is_starting = True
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
        if self._is_starting:
            self._is_starting = False
            gc.freeze()
        if "output" in self._streams and time.monotonic() - self._last_played > _STALL_SECONDS:
            # Looking for it now would stop the microphone, perhaps in the middle of a sentence.
            self._close_stream("output")
            self.speaker_lost = True
        if self._ran_dry and "output" in self._streams and self._is_drained():
            self._deepen_speaker()
        heard = self._next_heard()
        self._owed += len(heard) * self.speaker_rate / self.microphone_rate
        count = int(self._owed)
        self._owed -= count
        if "output" not in self._streams:
            return Block(heard, self.playback.take(count))
        return Block(heard, self._paired(count))

    def await_worker(self, result: Future[Any]) -> None:
        """Real time does not wait."""

    def reconnect(self) -> None:
        self.close()
        self._waking_samples = round(_WAKING_SECONDS * _USUAL_RATE)
        # PortAudio reads the list of devices only when it starts.
        with logged("PortAudio did not stop", self._library.PortAudioError):
            self._library._terminate()
        # A GameError says that the device is still not there.
        with logged("PortAudio did not start", self._library.PortAudioError), suppress(GameError):
            self._library._initialize()
            self._open()
        self.speaker_lost = self.has_speaker and "output" not in self._streams

    def choose(self, microphone: str, speaker: str) -> None:
        """Chooses other devices, which are used from the next `reconnect`."""
        self._names = {"input": microphone, "output": speaker}

    def close_microphone(self) -> None:
        self.has_microphone = self.microphone_lost = False
        self._wanted = ("output",)
        if "input" in self._streams:
            self._close_stream("input")
        self._heard = queue.SimpleQueue()

    def close(self) -> None:
        if self._underruns:
            logging.getLogger(__name__).info("The speaker ran dry %d times", self._underruns)
            self._underruns = 0
        for kind in tuple(self._streams):
            self._close_stream(kind)

    def _is_drained(self) -> bool:
        return not self.playback.busy and time.monotonic() - self._last_sound > _DRAINED_SECONDS

    def _deepen_speaker(self) -> None:
        """A later reply is better than a broken one."""
        if self._latencies["output"] < _MOST_LATENCY:
            self._latencies["output"] = min(2 * self._latencies["output"], _MOST_LATENCY)
            self._close_stream("output")
            with logged("The speaker did not reopen", self._library.PortAudioError, GameError):
                self._open_stream("output")
            self.speaker_lost = "output" not in self._streams
            self._last_played, self._unpaired = time.monotonic(), None
        self._ran_dry = False

    def _close_stream(self, kind: str) -> None:
        stream = self._streams.pop(kind)
        stream.abort()
        stream.close()

    def _import_library(self) -> Any:
        try:
            import sounddevice
        except Exception as error:  # OSError without PortAudio, or PortAudio's own at its start.
            on_linux = sys.platform == "linux"
            cure = Message("audio.install_portaudio" if on_linux else "audio.restart")
            self.unavailable = Message("audio.unavailable", error=error, cure=cure)
            return None
        return sounddevice

    def _open(self) -> None:
        if self._library is None:
            return
        missing = None
        for kind in self._wanted:
            try:
                self._open_stream(kind)
            except self._library.PortAudioError as error:
                logging.getLogger(__name__).info("The sound %s did not open: %s", kind, error)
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
        is_input = kind == "input"
        # Asked for one channel, the system would add up two that may cancel.
        layouts = (2, 1) if is_input and most_channels > 1 else (1, 2)
        formats = [(r, c) for r in rates for c in dict.fromkeys((*layouts, most_channels))]
        for rate, channels in formats:
            try:
                stream = (self._library.InputStream if is_input else self._library.OutputStream)(
                    device=index,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=round(rate * BLOCK_SECONDS),
                    latency=max(self._latencies[kind], about.get(f"default_low_{kind}_latency", 0)),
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
        devices = [each for each in self._library.query_devices() if each[f"max_{kind}_channels"]]
        matching = [each for each in devices if wanted.casefold() in each["name"].casefold()]
        if not matching:
            role = "microphone" if kind == "input" else "speaker"
            device = Message("general.microphone" if kind == "input" else "general.speaker")
            present = list(dict.fromkeys(each["name"] for each in devices)) or Message("audio.none")
            raise GameError(
                Message(
                    "audio.no_such_device", device=device, wanted=wanted, present=present, role=role
                )
            )
        # Windows lists a device once for each host API. The first is the default, and the last is
        # kernel streaming, which has the shortest names and locks other programs out.
        usual = self._library.default.hostapi
        best = min(matching, key=lambda d: (d["hostapi"] != usual, d["hostapi"], len(d["name"])))
        return int(best["index"])

    def _on_input(self, data: Samples, *_: object) -> None:
        self._heard.put(data.copy())

    def _on_output(self, data: Samples, count: int, _: object = None, status: Any = None) -> None:
        if status and status.output_underflow:
            self._underruns += 1
            self._ran_dry = True
        if self._waking_samples > 0:
            self._waking_samples -= count
            block = np.zeros(count, np.float32)
        else:
            block = self.playback.take(count)
        data[:] = block[:, None]
        self._played.append(block)
        self._last_played = time.monotonic()
        if block.any():
            self._last_sound = self._last_played

    def _next_heard(self) -> Samples:
        listening = "input" in self._streams
        deadline = self._last_heard + _STALL_SECONDS - time.monotonic() if listening else 0
        try:
            data = self._heard.get(timeout=max(BLOCK_SECONDS, deadline))
        except queue.Empty:
            self.microphone_lost = self.has_microphone
            return silence(BLOCK_SECONDS, self.microphone_rate)
        self._last_heard, self.microphone_lost = time.monotonic(), False
        return self._mixer.mono(data)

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
