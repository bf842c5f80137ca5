"""Things that are struck, blown, rubbed or splashed."""

from collections.abc import Callable, Sequence

import numpy as np

from scripts.sounds.waves import (
    RATE,
    Path,
    Wave,
    band,
    chance,
    clock,
    curve,
    cycles,
    eased,
    mix,
    noise,
    resonate,
    unit,
    wander,
)

Instrument = Callable[[float], Wave]
# Each partial's frequency ratio, strength, and seconds to fall by 9 dB.
Partials = Sequence[tuple[float, float, float]]

_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def hertz(note: str) -> float:
    return 440 * 2 ** (int(note[1]) - 4 + _SEMITONES_FROM_A[note[0]] / 12)


def tune(instrument: Instrument, notes: str, beat: float) -> Wave:
    """One word a beat: "C5" is a note, "C4+E5" a chord and "." lets the last one ring."""
    return mix(
        *(
            (index * beat, instrument(hertz(note)) / len(chord) ** 0.5)
            for index, chord in enumerate(word.split("+") for word in notes.split())
            for note in chord
            if note != "."
        )
    )


def struck(pitch: float, partials: Partials, attack: float = 0.003) -> Wave:
    time = clock(5 * max(decay for _, _, decay in partials))
    wave = np.zeros_like(time)
    for ratio, strength, decay in partials:
        if pitch * ratio < 0.4 * RATE:
            wave += strength * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-time / decay)
    return eased(wave, attack, time[-1] / 4)


def music_box(pitch: float) -> Wave:
    # Two teeth a hair apart give the shimmer; 6.27 is the second mode of a clamped tooth.
    return struck(pitch, [(1, 1, 0.36), (1.003, 0.3, 0.4), (2, 0.14, 0.2), (6.27, 0.14, 0.05)])


def chime(pitch: float) -> Wave:
    return struck(pitch, [(1, 1, 0.16), (2.76, 0.22, 0.07), (5.4, 0.07, 0.03)])


def marimba(pitch: float) -> Wave:
    return struck(pitch, [(1, 1, 0.11), (3.98, 0.35, 0.035), (9.9, 0.06, 0.012)])


def harp(pitch: float) -> Wave:
    return struck(pitch, [(n, np.sin(0.9 * n) / n**1.5, 0.3 / n**0.7) for n in range(1, 10)])


def wood(pitch: float) -> Wave:
    modes = [(1, 1, 0.022), (1.58, 0.6, 0.015), (2.41, 0.4, 0.01), (3.9, 0.2, 0.006)]
    return struck(pitch, modes, attack=0.002)


def blown(seconds: float, pitch: Path, harmonics: Path, air: float = 0.04) -> Wave:
    """A pipe, whistle or horn. Its upper harmonics speak later than its lower ones."""
    moving = curve(seconds, pitch) * (1 + 0.003 * wander(seconds, 20))
    phase = cycles(moving)
    wave = air * unit(resonate(noise(seconds), moving, 300))
    for number, strength in enumerate(harmonics, 1):
        wave += eased(strength * np.sin(number * phase), 0.005 * number, 0.006 * number)
    return eased(wave, 0.015, seconds / 3)


def flute(pitch: float) -> Wave:
    return blown(0.26, [pitch], [1, 0.25, 0.1], air=0.07)


def horn(pitch: float, seconds: float = 0.17) -> Wave:
    lipped = [0.98 * pitch, *[pitch] * 6]
    return blown(seconds, lipped, [1, 0.8, 0.55, 0.35, 0.2, 0.1, 0.05, 0.02], air=0.02)


def whoosh(seconds: float, centre: Path, width: float, loudness: Path, seed: int = 0) -> Wave:
    moving = curve(seconds, centre)
    air = resonate(resonate(noise(seconds, seed), moving, width), moving, 2 * width)
    return eased(unit(air) * curve(seconds, loudness), 0.005, 0.02)


def crinkle(seconds: float, low: float, high: float, loudness: Path, seed: int = 0) -> Wave:
    """Cloth, paper or leaves: noise that comes in tiny uneven bursts."""
    bursts = np.exp(0.5 * wander(seconds, 240, seed) + 0.3 * wander(seconds, 35, seed))
    grains = np.tanh(unit(noise(seconds, seed) * bursts) / 2.5)
    return eased(unit(band(grains, low, high)) * curve(seconds, loudness), 0.005, 0.02)


def bubble(pitch: float, seconds: float = 0.09) -> Wave:
    """A bubble's note rises as it nears the surface."""
    phase = cycles(curve(seconds, [pitch, 1.25 * pitch, 1.9 * pitch]))
    return eased(np.sin(phase) * np.exp(-3.5 * clock(seconds) / seconds), 0.003, 0.02)


def scatter(instrument: Instrument, count: int, seconds: float, low: float, high: float) -> Wave:
    """Drops, coins or bubbles at uneven times and pitches, the first of them at once."""
    dice = chance(count)
    starts = (np.arange(count) + dice.uniform(0, 0.8, count)) * seconds / count
    return mix(
        *(
            (start - starts[0], dice.uniform(0.4, 1) * instrument(dice.uniform(low, high)))
            for start in starts
        )
    )
