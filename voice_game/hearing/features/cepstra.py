"""The mel cepstra that the acoustic model was trained on, as its feat.params describes them."""

from functools import cache

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.hearing.features.mel import triangles
from voice_game.hearing.features.pitch import pitch_of

COEFFICIENTS = 13
_WINDOW, _HOP, _FFT = 410, 160, 512
_BANDS, _LOWEST_HERTZ, _HIGHEST_HERTZ = 25, 130, 6800
_LIFTER = 22
_PRE_EMPHASIS = 0.97
# The model knows adults. A child's formants lie about a fifth higher.
_CHILD_WARP, _WARPED_UP_TO_HERTZ, _TOP_HERTZ = 0.2, 4800, 7900
# Digital silence is like nothing that the model has heard, so each band has a floor.
_FLOOR = 1e-5
# The mean is taken mostly from the voice, or it would depend on the silence around one word.
_VOICE_RANGE, _SILENCE_WEIGHT = 25, 0.2


def cepstra(samples: Samples) -> Samples:
    """The result is three streams (cepstra, deltas, double deltas) by frames by coefficients."""
    samples = np.pad(samples, (0, max(0, _WINDOW - len(samples))))
    emphasised = 32768 * np.append(samples[0], samples[1:] - _PRE_EMPHASIS * samples[:-1])
    windows = np.lib.stride_tricks.sliding_window_view(emphasised, _WINDOW)[::_HOP]
    spectrum = np.abs(np.fft.rfft(windows * np.hamming(_WINDOW), _FFT)) ** 2
    power = spectrum @ _filters(1 + _CHILD_WARP * pitch_of(samples).childlike).T
    plain = np.log(power + power.max() * _FLOOR + 1e-4) @ _cosines().T
    voiced = plain[:, 0] > plain[:, 0].max() - _VOICE_RANGE
    plain -= np.average(plain, axis=0, weights=np.where(voiced, 1, _SILENCE_WEIGHT))
    padded = np.pad(plain, ((3, 3), (0, 0)), "edge")
    slopes = padded[4:] - padded[:-4]
    return np.stack([plain, slopes[1:-1], slopes[2:] - slopes[:-2]]).astype(np.float32)


def _filters(warp: float) -> Samples:
    edges = np.geomspace(700 + _LOWEST_HERTZ, 700 + _HIGHEST_HERTZ, _BANDS + 2) - 700
    knee, top = _WARPED_UP_TO_HERTZ, min(_HIGHEST_HERTZ * warp, _TOP_HERTZ)
    return triangles(np.interp(edges, (0, knee, _HIGHEST_HERTZ), (0, knee * warp, top)), _FFT)


@cache
def _cosines() -> Samples:
    order = np.arange(COEFFICIENTS)[:, None]
    cosines = np.cos(np.pi * order * (np.arange(_BANDS) + 0.5) / _BANDS)
    scale = np.sqrt(np.where(order, 2, 1) / _BANDS)
    lifter = 1 + _LIFTER / 2 * np.sin(np.pi * order / _LIFTER)
    return np.asarray(cosines * scale * lifter, np.float32)
