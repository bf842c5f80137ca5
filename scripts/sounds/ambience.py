"""Each world's background. Every part repeats exactly in SECONDS, so a loop has no join."""

import numpy as np

from scripts.sounds.instruments import bubble
from scripts.sounds.waves import RATE, Wave, chance, clock, noise, unit

SECONDS = 20


def _hiss(low: float, high: float, seed: int) -> Wave:
    """Filtered as a spectrum, which treats the sound as a ring."""
    spectrum = np.fft.rfft(noise(SECONDS, seed))
    hertz = np.arange(1, len(spectrum) + 1) / SECONDS
    shape = 1 / np.sqrt((1 + (low / hertz) ** 6) * (1 + (hertz / high) ** 4))
    return unit(np.fft.irfft(spectrum * shape / (1 + (hertz / 7000) ** 12)))


def _drift(slowest: int, fastest: int, seed: int) -> Wave:
    """Drifts by about ±1, in swells that each fit a whole number of times into the loop."""
    spectrum = np.zeros(SECONDS * RATE // 2 + 1, dtype=complex)
    phases = chance(seed).uniform(0, 2 * np.pi, fastest - slowest + 1)
    spectrum[slowest : fastest + 1] = np.exp(1j * phases)
    return np.tanh(0.7 * unit(np.fft.irfft(spectrum)))


def _pulse(times: int, delay: float = 0) -> Wave:
    """From 0 to 1 and back, so many times in a loop."""
    return np.asarray(0.5 - 0.5 * np.cos(2 * np.pi * times * (clock(SECONDS) - delay) / SECONDS))


def sea() -> Wave:
    """Three like waves, so that none is remembered; the foam follows each."""
    deep = 0.55 * _hiss(110, 400, 1)
    swell = _hiss(200, 900, 2) * (0.2 + _pulse(3) ** 1.5) * (1 + 0.12 * _drift(5, 14, 1))
    foam = _hiss(1100, 3000, 3) * (0.05 + 0.35 * _pulse(3, 1.1) ** 2)
    return deep + swell + foam


def farm() -> Wave:
    """A breeze in the hay, and crickets a field away."""
    breeze = _hiss(130, 600, 4) * (1 + 0.2 * _drift(3, 8, 2))
    hay = 0.12 * _hiss(1200, 3000, 5) * (1 + 0.5 * _drift(4, 12, 3))
    crickets = [
        gain * np.sin(2 * np.pi * note * clock(SECONDS)) * _pulse(chirps) ** 3 * _pulse(trill)
        for note, chirps, trill, gain in ((3600, 37, 560, 0.2), (3950, 46, 640, 0.12))
    ]
    return breeze + hay + crickets[0] + crickets[1]


def sky() -> Wave:
    """Wind that leans from one soft note to another."""
    wind = _hiss(120, 450, 6) * (1 + 0.2 * _drift(3, 7, 4))
    for seed, note in enumerate((392, 587, 784, 1175)):
        breath = _hiss(0.05, 7, 10 + seed) * np.sin(2 * np.pi * note * clock(SECONDS))
        wind += 120 / note * breath * (1 + 0.7 * _drift(2, 6, 10 + seed))
    return wind + 0.1 * _hiss(900, 2200, 7) * (1 + 0.5 * _drift(3, 7, 4))


def wood() -> Wave:
    """Leaves, and a stream of bubbles too many to tell apart."""
    dice, stream = chance(8), np.zeros(SECONDS * RATE)
    for _ in range(1400):
        drop = dice.uniform(0.3, 1) * bubble(dice.uniform(450, 1500), 0.05)
        stream[(dice.randint(len(stream)) + np.arange(len(drop))) % len(stream)] += drop
    leaves = _hiss(900, 2800, 8) * (1 + 0.45 * _drift(3, 9, 5)) * (1 + 0.25 * _drift(100, 400, 6))
    return 0.8 * _hiss(130, 500, 9) + 0.35 * leaves + 0.45 * unit(stream)


RECIPES = {f"{recipe.__name__}-ambience": recipe for recipe in (sea, farm, sky, wood)}
