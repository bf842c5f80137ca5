"""Brings every sound to the narrator's loudness, with clean ends."""

import numpy as np
from scipy import ndimage

from scripts.sounds.waves import RATE, Wave, band, eased, unit
from voice_game.audio.samples import BEDTIME_DB

_WINDOW = RATE // 50
# Whatever is more than 20 dB under the loudest moment is a tail or a gap.
_AUDIBLE_POWER = 0.01


def mastered(wave: Wave) -> Wave:
    # Small loudspeakers cannot play the bottom, and the top is harsh at night.
    wave = eased(band(wave, 90, 8000), 0.004, 0.02)
    power = ndimage.uniform_filter1d(wave**2, _WINDOW, mode="constant")
    audible = wave[power > _AUDIBLE_POWER * power.max()]
    return np.asarray(wave * 10 ** (BEDTIME_DB / 20) / np.sqrt(np.mean(audible**2)))


def mastered_loop(wave: Wave) -> Wave:
    """Only the level is set: a filter or a fade would leave a mark at the join."""
    return unit(wave) * 10 ** (BEDTIME_DB / 20)
