"""Curves, noise, filters and mixing: what every recipe is built from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import interpolate, signal

RATE = 24_000

Wave = NDArray[np.float64]
# Values spread evenly over the length of a sound; a single value holds still.
Path = Sequence[float]


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def curve(seconds: float, path: Path) -> Wave:
    """Passes smoothly through the path without overshooting it."""
    along = clock(seconds) / seconds
    if len(path) == 1:
        return np.full_like(along, path[0])
    return np.asarray(interpolate.pchip_interpolate(np.linspace(0, 1, len(path)), path, along))


def chance(*seed: int) -> np.random.RandomState:
    # Unlike Generator, RandomState promises the same numbers in every version of NumPy.
    return np.random.RandomState(seed)


def noise(seconds: float, seed: int = 0) -> Wave:
    count = round(seconds * RATE)
    return chance(seed, count).standard_normal(count)


def unit(wave: Wave) -> Wave:
    """Scaled to an RMS of one, so that the gains in a recipe mean what they say."""
    return np.asarray(wave / np.sqrt(np.mean(wave**2)))


def band(wave: Wave, low: float, high: float) -> Wave:
    sections = signal.butter(2, (low, high), "bandpass", fs=RATE, output="sos")
    return np.asarray(signal.sosfilt(sections, wave))


def wander(seconds: float, per_second: float, seed: int = 0) -> Wave:
    """A random drift of about ±1. Nothing alive holds perfectly steady."""
    count = round(seconds * per_second) + 2
    return curve(seconds, chance(seed, count).standard_normal(count).tolist())


def cycles(pitch: Wave) -> Wave:
    """The phase, in radians, of a pitch that moves."""
    return 2 * np.pi * np.cumsum(pitch) / RATE


def resonate(wave: Wave, centre: Wave, width: float) -> Wave:
    """A state-variable band-pass filter: SciPy has none whose centre can move."""
    steps, dampings = np.tan(np.pi * centre / RATE), width / centre
    result, first, second = [], 0.0, 0.0
    for value, step, damping in zip(wave.tolist(), steps.tolist(), dampings.tolist(), strict=True):
        passed = (first + step * (value - second)) / (1 + step * (step + damping))
        first = 2 * passed - first
        second += 2 * step * passed
        result.append(passed * damping)
    return np.array(result)


def eased(wave: Wave, attack: float, release: float) -> Wave:
    time = np.arange(len(wave)) / RATE
    ramp = np.minimum(1, time / attack) * np.minimum(1, time[::-1] / release)
    return np.asarray(wave * np.sin(np.pi / 2 * ramp) ** 2)


def cut(wave: Wave, seconds: float) -> Wave:
    """Lets a ringing sound die away in time."""
    return eased(wave[: round(seconds * RATE)], 1 / RATE, seconds / 3)


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Adds up (start in seconds, sound) pairs."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    result = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        result[start : start + len(wave)] += wave
    return result


def in_room(wave: Wave, wet: float = 0.2, seconds: float = 0.25) -> Wave:
    """A bone-dry sound is heard as electronic; a few reflections put it somewhere."""
    echoes = band(noise(seconds), 200, 4000) * np.exp(-6 * clock(seconds) / seconds)
    echoes *= wet / np.linalg.norm(echoes)
    return mix((0, wave), (0.008, signal.fftconvolve(wave, echoes)))
