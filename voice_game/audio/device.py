"""What the host needs of a speaker and a microphone, real or simulated."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from voice_game.audio.bed import Bed
from voice_game.audio.samples import Samples

BLOCK_SECONDS = 0.02
_FADE_SAMPLES = 480


@dataclass(frozen=True, eq=False)
class Block:
    """One stretch of time: what the microphone heard, and what the speaker was given."""

    microphone: Samples
    played: Samples


class Playback:
    """Sound waiting to be played. One thread adds, and the device's callback takes."""

    def __init__(self) -> None:
        self.bed: Bed | None = None  # Plays under the rest, and goes when it is over.
        self.level = 1.0  # This scales all that is played. It glides to a new value within a block.
        self._last_level = 1.0
        self._queue: deque[Samples] = deque()
        self._hushing = False

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def add(self, samples: Samples) -> None:
        if len(samples):
            self._queue.append(samples)

    def hush(self) -> None:
        """The next block fades out what is playing. Add nothing until `busy` is false."""
        self._hushing = self.busy

    def take(self, count: int) -> Samples:
        block, filled = np.zeros(count, np.float32), 0
        while self._queue and filled < count:
            head = self._queue[0]
            part = head[: count - filled]
            block[filled : filled + len(part)] = part
            filled += len(part)
            if len(part) < len(head):
                self._queue[0] = head[len(part) :]
            else:
                self._queue.popleft()
        if self._hushing:
            block *= np.clip(
                1 - np.arange(count, dtype=np.float32) / min(count, _FADE_SAMPLES), 0, 1
            )
            self._queue.clear()
            self._hushing = False
        if bed := self.bed:
            block += bed.take(count)
            if bed.is_over and bed is self.bed:
                self.bed = None
        before, self._last_level = self._last_level, self.level
        if min(before, self._last_level) < 1:
            block *= np.linspace(before, self._last_level, count, dtype=np.float32)
        return block


class Device(Protocol):
    playback: Playback
    speaker_rate: int
    microphone_rate: int
    has_speaker: bool
    # This says whether there was one at the start, and it has not been closed.
    has_microphone: bool
    microphone_lost: bool
    speaker_lost: bool

    def now(self) -> float: ...

    def read(self) -> Block:
        """Wait for the next block. It is silent while there is no microphone."""

    def await_worker(self, result: Future[Any]) -> None:
        """Called while a result is awaited. A clock that can stand still waits for it here."""

    def reconnect(self) -> None:
        """Look for a lost microphone or speaker again. It interrupts the other one."""

    def close_microphone(self) -> None:
        """Closes the microphone for good. From then on this is a device that has none."""

    def close(self) -> None: ...
