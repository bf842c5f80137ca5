"""Mono float32 sound, and the small operations that everything needs on it."""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

HEARING_RATE = 16_000
# Speech, effects and the children's sentences all play at this level (RMS of the audible parts).
BEDTIME_DB = -23.0
PEAK = 0.7
_BREATH_SECONDS = 0.3


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at(self, rate: int) -> Samples:
        if rate == self.rate or not len(self.samples):
            return self.samples
        return np.asarray(soxr.resample(self.samples, self.rate, rate), dtype=np.float32)


def silence(seconds: float, rate: int) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def decibels(samples: Samples) -> float:
    """RMS level in dBFS; digital silence is -120."""
    power = float(np.dot(samples, samples)) / max(1, len(samples))
    return float(10 * np.log10(power + 1e-12))


def faded(samples: Samples, rate: int, seconds: float = 0.01) -> Samples:
    """A copy whose ends ramp from and to zero, so that it cannot click."""
    result = samples.astype(np.float32)
    if count := min(round(seconds * rate), len(result) // 2):
        ramp = np.linspace(0, 1, count, dtype=np.float32)
        result[:count] *= ramp
        result[-count:] *= ramp[::-1]
    return result


def joined_by_a_breath(first: Clip | None, second: Clip | None) -> Clip | None:
    """Two takes as one, or whichever there is."""
    if not (first and second):
        return first or second
    breath = silence(_BREATH_SECONDS, second.rate)
    return Clip(np.concatenate([first.at(second.rate), breath, second.samples]), second.rate)
