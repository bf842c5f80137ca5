"""The pitch of a voice, which tells a child from a grown-up, and a word from a cry."""

import math
from dataclasses import dataclass

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Samples

_WINDOW, _HOP = 640, 320
_LOWEST_HERTZ, _HIGHEST_HERTZ = 70, 600
_SHORTEST_PERIOD = HEARING_RATE // _HIGHEST_HERTZ
_ADULT_HERTZ, _CHILD_HERTZ = 170, 250
CRY_HERTZ = 370  # Small children speak at about 300, and cry at 400 to 600.
_LEAST_PERIODIC = 0.5
_LEAST_POWER = 0.03  # This is a share of the loudest frame's power.


@dataclass(frozen=True)
class Pitch:
    hertz: float | None = None  # This is the median, or None if nothing has a pitch.
    periodicity: float = 0.0  # Most of a word is periodic, and little of a cough.

    @property
    def childlike(self) -> float:
        """This is 0 for a man's pitch and 1 for a child's. A whisper is taken for a child's."""
        if self.hertz is None:
            return 1.0
        share = math.log(self.hertz / _ADULT_HERTZ) / math.log(_CHILD_HERTZ / _ADULT_HERTZ)
        return min(max(share, 0), 1)


def pitch_of(samples: Samples) -> Pitch:
    periods, power = _autocorrelation(samples)
    periodicity = float(periods.max(axis=1).sum() / (power.sum() + 1e-12))
    voiced = (periods.max(axis=1) > _LEAST_PERIODIC * power) & (power > _LEAST_POWER * power.max())
    if not voiced.any():
        return Pitch(None, periodicity)
    period = float(np.median(_SHORTEST_PERIOD + periods[voiced].argmax(axis=1)))
    return Pitch(HEARING_RATE / period, periodicity)


def has_pitch(frame: Samples) -> bool:
    alike = np.fft.irfft(np.abs(np.fft.rfft(frame, 2 * len(frame))) ** 2)
    alike = alike[: HEARING_RATE // _LOWEST_HERTZ]
    # A rumble is like itself at every short delay, but a voice is unlike itself in between.
    periods = np.where(np.minimum.accumulate(alike) < 0, alike, 0)[_SHORTEST_PERIOD:]
    return bool(periods.max() > _LEAST_PERIODIC * alike[0])


def _autocorrelation(samples: Samples) -> tuple[Samples, Samples]:
    """Each frame's correlation with itself at each period of a voice, and its power."""
    padded = np.pad(samples, (0, _WINDOW))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP]
    frames = frames - frames.mean(axis=1, keepdims=True)
    # It is not scaled for overlap, so that a period scores higher than its multiples.
    alike = np.asarray(np.fft.irfft(np.abs(np.fft.rfft(frames, 2 * _WINDOW)) ** 2), np.float32)
    return alike[:, _SHORTEST_PERIOD : HEARING_RATE // _LOWEST_HERTZ], alike[:, 0]
