"""A speaker that only keeps what it is given, as fast as that can be made."""

from concurrent.futures import Future, wait
from typing import Any

import numpy as np

from voice_game.audio.device import BLOCK_SECONDS, Block, Playback
from voice_game.audio.samples import HEARING_RATE, Clip, Samples, silence


class Tape:
    has_speaker = True
    has_microphone = microphone_lost = speaker_lost = False
    speaker_rate, microphone_rate = 44_100, HEARING_RATE

    def __init__(self) -> None:
        self.playback = Playback()
        self._kept: list[Samples] = []
        self._blocks = 0
        self._unheard = Block(
            silence(BLOCK_SECONDS, self.microphone_rate), silence(BLOCK_SECONDS, self.speaker_rate)
        )

    def cut(self) -> Clip:
        """All that was played since the last cut."""
        kept, self._kept = self._kept, []
        return Clip(np.concatenate([np.zeros(0, np.float32), *kept]), self.speaker_rate)

    def now(self) -> float:
        return self._blocks * BLOCK_SECONDS

    def read(self) -> Block:
        self._kept.append(self.playback.take(len(self._unheard.played)))
        self._blocks += 1
        return self._unheard

    def await_worker(self, result: Future[Any]) -> None:
        wait([result])

    def reconnect(self) -> None:
        """Nothing is ever lost."""

    def close_microphone(self) -> None:
        """A tape has no microphone to close."""

    def close(self) -> None:
        """There is nothing to release."""
