"""Made-up rooms and household noise. Fitting uses only these, so measured ones stay held out."""

import numpy as np
from scipy.signal import fftconvolve

from voice_game.audio.samples import HEARING_RATE, Samples

_OCTAVES = 62.5 * 2.0 ** np.arange(8)


def echoes(chance: np.random.Generator) -> Samples:
    """An impulse response of unit energy, from a furnished bedroom to a bare living room."""
    seconds = chance.uniform(0.2, 1.1)  # To fall by 60 dB.
    time = np.arange(int(seconds * HEARING_RATE)) / HEARING_RATE
    # The first reflections are few and distinct.
    dense = chance.random(len(time)) < (0.02 + time / chance.uniform(0.01, 0.08)) ** 2
    spectrum = np.fft.rfft(chance.normal(size=len(time)) * dense)
    lasts = seconds * chance.uniform(0.8, 1.2, 8) * np.linspace(1.1, chance.uniform(0.5, 1), 8)
    tail = sum(
        np.fft.irfft(spectrum * _curve(octave, len(time)), len(time)) * 10 ** (-3 * time / each)
        for octave, each in zip(np.eye(8), lasts, strict=True)
    )
    room = np.asarray(tail) * 10 ** (chance.uniform(-8, 13) / 20) / np.linalg.norm(tail)
    room[0] += 1
    decibels = chance.normal(0, 3, 8) - chance.uniform(0, 1) ** 2 * np.array([30, 15, 5, *[0] * 5])
    room = _coloured(np.pad(room, (40, 0)), decibels)
    return np.asarray(room / np.linalg.norm(room), np.float32)


def noise(chance: np.random.Generator, seconds: float = 4) -> Samples:
    """A fan, rain, a motor or a clock, or several of them. Its RMS is 1."""
    time = np.arange(int(seconds * HEARING_RATE)) / HEARING_RATE

    def hiss(swell: object = 1) -> Samples:
        slope = chance.normal(0, 5, 8) + chance.uniform(-7, 1) * np.arange(8)
        return _coloured(chance.normal(size=len(time)) * np.asarray(swell), slope)

    rate, pitch = chance.uniform(0.7, 5), 50 * 16 ** chance.random()
    sources = (
        hiss(),
        hiss(1 + chance.random() * np.sin(2 * np.pi * rate * time)),
        hiss(chance.random(len(time)) < chance.uniform(0.001, 0.02)),
        hiss(np.exp(-((time + chance.random()) % (1 / rate)) * chance.uniform(25, 200))),
        sum(chance.random() ** 3 * np.sin(2 * np.pi * pitch * n * time) for n in range(1, 10)),
    )
    shares = chance.dirichlet(np.full(len(sources), 0.35)) + np.eye(len(sources))[0] * 0.003
    mixed = sum(
        np.sqrt(share) * np.asarray(each) / np.std(each)
        for share, each in zip(shares, sources, strict=True)
    )
    return np.asarray(mixed, np.float32)


def across(dry: Samples, room: Samples, background: Samples, under_db: float) -> Samples:
    """`dry` as heard through `room`, with `background` so many decibels under its loud parts."""
    wet = fftconvolve(dry, room)[40 : len(dry) + 40]
    power = (wet[: len(wet) // 400 * 400].reshape(-1, 400) ** 2).mean(axis=1)
    level = np.sqrt(power[power >= power.max() / 100].mean()) * 10 ** (-under_db / 20)
    return np.asarray(wet + level * np.resize(background, len(wet)), np.float32)


def _curve(by_octave: object, length: int) -> Samples:
    hertz = np.fft.rfftfreq(length, 1 / HEARING_RATE).clip(1)
    return np.asarray(np.interp(np.log(hertz), np.log(_OCTAVES), np.asarray(by_octave)), np.float32)


def _coloured(sound: object, decibels_by_octave: object) -> Samples:
    length = len(np.asarray(sound))
    gain = 10 ** (_curve(decibels_by_octave, length) / 20)
    return np.fft.irfft(np.fft.rfft(np.asarray(sound)) * gain, length).astype(np.float32)
