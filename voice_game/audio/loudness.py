"""Makes a recording ready to play at bedtime: no dead air at its ends, and an even level."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice_game.audio.samples import BEDTIME_DB, PEAK, Clip, Samples, faded

_FRAME_SECONDS = 0.02
_VOICE_HERTZ = (200, 8_000)  # Rumble and mains hum lie below.
_DIGITAL_SILENCE_DB = -100.0
_SYLLABLE_FRAMES = 6  # Anything shorter is a click or a bump, and does not set the level.
_STEADY_DB = 7.0  # Sound that never rises this far above its own floor is noise.
_ABOVE_FLOOR_DB = 4.0
_SOFTEST_WORD_DB = 50.0  # A word can be this far below the loudest syllable.
_AUDIBLE_DB = 25.0  # What is further than this below the loudest syllable is not counted.
_MOST_GAIN_DB = 40.0
_SECONDS_BEFORE, _SECONDS_AFTER = 0.25, 0.3

_Levels = NDArray[np.float64]


def evened(clip: Clip) -> Clip:
    """Trimmed at both ends, at BEDTIME_DB with peaks under PEAK, and faded."""
    samples = np.nan_to_num(clip.samples, posinf=0, neginf=0)
    size = round(_FRAME_SECONDS * clip.rate)
    if len(samples) < size:
        return Clip(faded(np.clip(samples, -PEAK, PEAK), clip.rate), clip.rate)
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    voice = _voice_levels(frames, clip.rate)
    levels = _decibels(frames.var(axis=1))
    offset = np.median(frames.mean(axis=1))
    if _is_steady(voice):
        gain = min(0.0, BEDTIME_DB - _audible_level(levels))
    else:
        threshold = max(
            float(np.percentile(voice, 5)) + _ABOVE_FLOOR_DB, _loudest(voice) - _SOFTEST_WORD_DB
        )
        sounding = np.flatnonzero(voice >= min(threshold, _loudest(voice)))
        start = max(0, sounding[0] * size - round(_SECONDS_BEFORE * clip.rate))
        samples = samples[start : (sounding[-1] + 1) * size + round(_SECONDS_AFTER * clip.rate)]
        gain = min(_MOST_GAIN_DB, BEDTIME_DB - _audible_level(levels[sounding]))
    raised = ((samples - offset) * 10 ** (gain / 20)).astype(np.float32)
    return Clip(faded(_limited(raised, clip.rate), clip.rate), clip.rate)


def _decibels(power: NDArray[np.floating]) -> _Levels:
    return 10 * np.log10(power.astype(np.float64) + 1e-12)


def _voice_levels(frames: Samples, rate: int) -> _Levels:
    """Each frame's level in the band of a voice, smoothed over its neighbours."""
    size = frames.shape[1]
    centred = frames - frames.mean(axis=1, keepdims=True)
    spectrum = np.abs(np.fft.rfft(centred * np.hanning(size).astype(np.float32))) / size
    hertz = np.fft.rfftfreq(size, 1 / rate)
    band = (hertz >= _VOICE_HERTZ[0]) & (hertz <= _VOICE_HERTZ[1])
    # The factor makes up for the window, and for taking half of the spectrum.
    power = 16 / 3 * (spectrum[:, band] ** 2).sum(axis=1)
    return _decibels(sliding_window_view(np.pad(power, 1, "edge"), 3).mean(axis=1))


def _loudest(levels: _Levels) -> float:
    return float(np.sort(levels)[-_SYLLABLE_FRAMES:][0])


def _is_steady(voice: _Levels) -> bool:
    live = voice[voice > _DIGITAL_SILENCE_DB]
    return not len(live) or _loudest(live) - float(np.percentile(live, 10)) < _STEADY_DB


def _audible_level(levels: _Levels) -> float:
    loudest = _loudest(levels)
    audible = np.minimum(levels[levels > loudest - _AUDIBLE_DB], loudest + 3)
    return float(10 * np.log10(np.mean(10 ** (audible / 10))))


def _limited(samples: Samples, rate: int) -> Samples:
    """Dips around each peak, so that one bump neither startles nor makes the rest quiet."""
    ceiling = 0.99 * PEAK
    if np.abs(samples).max() <= ceiling:
        return samples
    size = max(1, rate // 200)
    starts = np.arange(0, len(samples), size)
    allowed = ceiling / np.maximum(np.maximum.reduceat(np.abs(samples), starts), ceiling)
    # The dip is held wider than it is smoothed, so the smoothing cannot let a peak through.
    held = sliding_window_view(np.pad(allowed, 4, "edge"), 9).min(axis=1)
    smooth = sliding_window_view(np.pad(held, 3, "edge"), 7).mean(axis=1)
    gain = np.interp(np.arange(len(samples)), starts + size / 2, smooth)
    return np.asarray(samples * gain, np.float32)
