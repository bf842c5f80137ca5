"""Eases a recording in and out, so that its room's hiss does not switch on and off."""

import numpy as np

from voice_game.audio.loudness import evened
from voice_game.audio.samples import BEDTIME_DB, Clip, Samples, decibels

_SAMPLE_SECONDS = 0.1
_FADE_SECONDS = 0.25
_JOIN_SECONDS = 0.01  # The fade that `evened` gives each end.
_LOUDEST_DB = BEDTIME_DB - 18  # A take with no pause in it has only speech to offer.


def eased(take: Clip) -> Clip:
    """Levelled, with its own room tone rising before it and dying away after it."""
    clip = evened(take)
    samples, rate = clip.samples, clip.rate
    size, fade, join = (round(s * rate) for s in (_SAMPLE_SECONDS, _FADE_SECONDS, _JOIN_SECONDS))
    if len(samples) < size:
        return clip
    stretches = samples[: len(samples) // size * size].reshape(-1, size)
    tone = _noise_like(min(stretches, key=decibels), fade + join)
    rise = np.concatenate([np.linspace(0, 1, fade) ** 2, np.linspace(1, 0, join)])
    result = np.pad(samples, fade)
    result[: len(rise)] += tone * rise
    result[-len(rise) :] += (tone * rise)[::-1]
    return Clip(result, rate)


def _noise_like(sample: Samples, count: int) -> Samples:
    """The same spectrum with other phases, since a repeated sample would flutter."""
    spectrum = np.abs(np.fft.rfft(sample * np.hanning(len(sample)), count))
    phases = np.random.default_rng(0).uniform(0, 2 * np.pi, len(spectrum))
    noise = np.fft.irfft(spectrum * np.exp(1j * phases), count).astype(np.float32)
    return noise * np.float32(10 ** ((min(decibels(sample), _LOUDEST_DB) - decibels(noise)) / 20))
