"""A room with no hardware, whose clock runs as fast as the computer can listen."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

import numpy as np

from voice_game.audio.device import BLOCK_SECONDS, Block, Playback
from voice_game.audio.samples import Clip, Samples, silence

RATE = 24_000


class SimulatedRoom:
    """The microphone hears `say`, the speaker at gain `echo`, and white noise."""

    has_speaker = has_microphone = True

    def __init__(
        self, echo: float = 0.0, echo_delay: float = 0.1, noise_db: float = -65, rate: int = RATE
    ) -> None:
        self.speaker_rate = self.microphone_rate = self._rate = rate
        self._block = round(BLOCK_SECONDS * rate)
        self.playback = Playback()
        self.microphone_lost = self.speaker_lost = False
        self.voices = Playback()
        self.on_block: Callable[[], None] = lambda: None
        self._echo = echo
        self._air = Playback()
        self._air.add(silence(echo_delay, rate))
        self._noise = 10 ** (noise_db / 20)
        self._random = np.random.default_rng(0)
        self._blocks = 0
        # A benchmark of memory turns this off.
        self.taping = True
        self._played: list[Samples] = []
        self._spoken: list[Samples] = []

    def say(self, clip: Clip, after: float = 0.0) -> None:
        self.voices.add(silence(after, self._rate))
        self.voices.add(clip.at(self._rate))

    def recording(self, *, with_voices: bool = True) -> Clip:
        played = np.concatenate(self._played)
        return Clip(played + np.concatenate(self._spoken) if with_voices else played, self._rate)

    def now(self) -> float:
        return self._blocks * BLOCK_SECONDS

    def read(self) -> Block:
        self.on_block()
        played, spoken = self.playback.take(self._block), self.voices.take(self._block)
        self._blocks += 1
        if self.taping:
            self._played.append(played)
            self._spoken.append(spoken)
        self._air.add(played)
        noise = self._noise * self._random.standard_normal(self._block, np.float32)
        heard = np.clip(spoken + self._echo * self._air.take(self._block) + noise, -1, 1)
        deaf = self.microphone_lost or not self.has_microphone
        return Block(np.zeros_like(heard) if deaf else heard, played)

    def await_worker(self, result: Future[Any]) -> None:
        wait([result])

    def reconnect(self) -> None:
        """Whoever set `microphone_lost` or `speaker_lost` clears it."""

    def close_microphone(self) -> None:
        self.has_microphone = False

    def close(self) -> None:
        """There is nothing to release."""
