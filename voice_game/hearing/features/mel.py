"""The log-mel spectrogram that Whisper reads."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import HEARING_RATE, Samples

COLUMNS_PER_SECOND = 100
_BANDS = 80
_WINDOW = 400
_HOP = HEARING_RATE // COLUMNS_PER_SECOND


def at_usual_level(samples: Samples) -> Samples:
    """Whisper does not even out levels itself, and hears a faint voice worse."""
    return samples * np.float32(0.5 / max(np.abs(samples).max(initial=0), 1e-3))


def log_mel(samples: Samples, columns: int) -> Samples:
    """The result is bands by `columns`. Silence fills the columns after the sound."""
    padded = np.pad(samples[: columns * _HOP], (_WINDOW // 2, _WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP][:columns]
    spectrum = np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))
    power = np.zeros((_BANDS, columns), np.float32)
    power[:, : len(windows)] = _filters() @ (np.abs(spectrum) ** 2).T
    level = np.log10(np.maximum(power, 1e-10))
    return np.asarray((np.maximum(level, level.max() - 8) + 4) / 4, np.float32)


def triangles(edges: NDArray[np.float64], window: int) -> Samples:
    """Overlapping filters of equal area between edges in hertz, for the spectrum of a window."""
    hertz = np.fft.rfftfreq(window, 1 / HEARING_RATE)
    filters = [
        np.interp(hertz, edges[band : band + 3], (0, 2 / (edges[band + 2] - edges[band]), 0))
        for band in range(len(edges) - 2)
    ]
    return np.array(filters, np.float32)


def band_edges() -> NDArray[np.float64]:
    """The edges in hertz. Slaney's scale is linear up to 1 kHz (15 mel), and then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(HEARING_RATE / 2000) / step, _BANDS + 2)
    return np.asarray(np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step)))


@cache
def _filters() -> Samples:
    return triangles(band_edges(), _WINDOW)
