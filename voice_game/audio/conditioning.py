"""Mends what faulty microphones do to their sound, before anything listens to it."""

from collections import deque
from statistics import median

import numpy as np

from voice_game.audio.samples import Samples

# This is below any live microphone's hiss. A muted one need not give exact zeros.
SILENT_DB = -100.0

_LEAST_OFFSET = 0.002  # Less than this is lost in any room's noise.
_OFFSET_BLOCKS = 51  # These last about a second.
_CLEARLY = 4.0  # One power is clearly the greater when it is this many times the other.


def without_offset(recording: Samples) -> Samples:
    offset = float(np.median(recording)) if len(recording) else 0.0
    return recording - offset if abs(offset) > _LEAST_OFFSET else recording


class OffsetRemover:
    """A constant offset cannot be heard, but would count as a loud sound."""

    def __init__(self) -> None:
        self._means: deque[float] = deque(maxlen=_OFFSET_BLOCKS)
        self._offset: float | None = None

    def centred(self, block: Samples) -> Samples:
        if not block.any():
            return block
        self._means.append(float(block.mean()))
        offset = median(self._means)
        start, self._offset = offset if self._offset is None else self._offset, offset
        return np.asarray(block - np.linspace(start, offset, len(block)), np.float32)


class ChannelMixer:
    """Some stereo microphones have one channel upside down, and the two would cancel."""

    def __init__(self) -> None:
        self._powers = np.zeros(2)  # Lately, of the channels' sum and of their difference.
        self._inverted = False

    def mono(self, frames: Samples) -> Samples:
        if frames.shape[1] != 2:
            return np.asarray(frames.mean(axis=1), np.float32)
        mixes = np.stack([frames[:, 0] + frames[:, 1], frames[:, 0] - frames[:, 1]]) / 2
        self._powers = 0.95 * self._powers + mixes.var(axis=1)
        if self._powers[int(not self._inverted)] > _CLEARLY * self._powers[int(self._inverted)]:
            self._inverted = not self._inverted
        return np.asarray(mixes[int(self._inverted)], np.float32)
