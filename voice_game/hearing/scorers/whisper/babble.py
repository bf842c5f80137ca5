"""Syllables that are no word. What Whisper writes for them shows its bias towards some words."""

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Samples

# Each formant has a lowest and a highest frequency in hertz, and a strength.
_FORMANTS = ((300, 900, 1.0), (900, 2500, 0.5), (2600, 3400, 0.2))
_BEFORE, _AFTER = 4500, 1500  # There are so many samples of quiet around a syllable.


def babble(count: int) -> list[Samples]:
    """Each is a hiss, a gliding vowel at a child's pitch and another hiss. They never vary."""
    chance = np.random.default_rng(0)
    return [_syllable(chance) for _ in range(count)]


def bare_syllables(count: int) -> list[Samples]:
    """The same syllables, without the quiet margins that an answer has."""
    return [syllable[_BEFORE:-_AFTER] for syllable in babble(count)]


def _syllable(chance: np.random.Generator) -> Samples:
    vowel = _vowel(chance)
    sound = 0.1 * np.pad(np.concatenate([_hiss(chance), vowel, _hiss(chance)]), (_BEFORE, _AFTER))
    return (sound + chance.normal(0, 5e-4, len(sound))).astype(np.float32)


def _vowel(chance: np.random.Generator) -> Samples:
    time = np.linspace(0, 1, int(chance.uniform(0.3, 0.55) * HEARING_RATE), endpoint=False)
    pitch = chance.uniform(180, 300) * (1.1 - 0.25 * time)
    harmonics = np.arange(1, 20)[:, None] * pitch
    strength = np.zeros_like(harmonics)
    for lowest, highest, peak in _FORMANTS:
        formant = np.interp(time, (0, 0.3, 1), chance.uniform(lowest, highest, 3))
        strength += peak / (1 + ((harmonics - formant) / 120) ** 2)
    waves = strength * np.sin(2 * np.pi * np.cumsum(harmonics, axis=1) / HEARING_RATE)
    return np.asarray(waves.sum(axis=0) * np.sqrt(np.sin(np.pi * time)), np.float32)


def _hiss(chance: np.random.Generator) -> Samples:
    length = int(chance.uniform(0.01, 0.15) * HEARING_RATE)
    spectrum = np.fft.rfft(chance.normal(size=length))
    hertz = np.fft.rfftfreq(length, 1 / HEARING_RATE)
    band = np.fft.irfft(spectrum / (1 + ((hertz - chance.uniform(1000, 7000)) / 1500) ** 2), length)
    return np.asarray(band * np.hanning(length) * chance.uniform(0, 0.6), np.float32)
