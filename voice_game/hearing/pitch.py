"""Whether a voice is a child's. A grown-up's word can be held to a stricter likeness."""

import math

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Samples

_WINDOW, _HOP = 640, 320
_LOWEST_HERTZ, _HIGHEST_HERTZ = 70, 600
_ADULT_HERTZ, _CHILD_HERTZ = 170, 250
_LEAST_PERIODIC = 0.5
_LEAST_POWER = 0.03  # Of the loudest frame.


def childlike(samples: Samples) -> float:
    """From 0 for a man's pitch to 1 for a child's. A whisper has none, and gets the benefit."""
    if (hertz := pitch_of(samples)) is None:
        return 1.0
    return min(max(math.log(hertz / _ADULT_HERTZ) / math.log(_CHILD_HERTZ / _ADULT_HERTZ), 0), 1)


def pitch_of(samples: Samples) -> float | None:
    """The median in hertz, or None if nothing in it has a pitch."""
    padded = np.pad(samples, (0, _WINDOW))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP]
    frames = frames - frames.mean(axis=1, keepdims=True)
    # Unscaled for overlap, so that a period scores higher than its multiples.
    alike = np.fft.irfft(np.abs(np.fft.rfft(frames, 2 * _WINDOW)) ** 2)
    shortest = HEARING_RATE // _HIGHEST_HERTZ
    periods, power = alike[:, shortest : HEARING_RATE // _LOWEST_HERTZ], alike[:, 0]
    voiced = (periods.max(axis=1) > _LEAST_PERIODIC * power) & (power > _LEAST_POWER * power.max())
    if not voiced.any():
        return None
    return HEARING_RATE / float(np.median(shortest + periods[voiced].argmax(axis=1)))
