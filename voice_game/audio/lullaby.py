"""A music box that makes up its tune as it goes, so that it never comes round again."""

import random
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from voice_game.audio.samples import Samples

_BEAT_SECONDS = 0.85
_RING_SECONDS = 4.0
_LEVEL = 0.176  # This brings the lullaby to about BEDTIME_DB.
# Pitches are MIDI numbers. The scale is pentatonic, so notes that ring on never clash.
_SCALE = (62, 65, 67, 69, 72, 74, 77, 79, 81)
_CHORDS = {
    "I": (53, 57, 60),
    "ii": (55, 62, 65),
    "IV": (58, 62, 65),
    "V": (48, 55, 62),
    "vi": (50, 57, 65),
}
_LINES = ("I vi IV V", "I IV I V", "vi IV I V", "I V vi IV", "IV I ii V", "vi ii IV V")
_CLOSES = ("I IV V I", "vi IV V I", "IV ii V I", "I vi V I")
_RHYTHMS = ((2, 1), (2, 1), (1, 1, 1), (1.5, 0.5, 1), (1, 2))  # Beats in a bar of three.
# Each is a multiple of the pitch, its level, and its seconds to decay.
_OVERTONES = ((1, 1.0, 0.9), (2, 0.25, 0.5), (4, 0.05, 0.2))

_Note = tuple[float, int, float]  # Its beat in the bar, pitch and strength.


def lullaby(seed: int, rate: int) -> Iterator[Samples]:
    """Yields the lullaby a bar at a time, without end."""
    chance, beat = random.Random(seed), round(_BEAT_SECONDS * rate)
    ringing = np.zeros(3 * beat + round(_RING_SECONDS * rate), np.float32)
    for bar in _bars(chance):
        for place, pitch, strength in bar:
            start, note = round((place + chance.uniform(0, 0.03)) * beat), _note(pitch, rate)
            ringing[start : start + len(note)] += strength * chance.uniform(0.8, 1) * note
        yield ringing[: 3 * beat]
        ringing = np.pad(ringing[3 * beat :], (0, 3 * beat))


def _bars(chance: random.Random) -> Iterator[list[_Note]]:
    """Verses of two lines that share a rhythm: the first asks, and the second comes home."""
    melody = _SCALE[len(_SCALE) // 2]
    while True:
        rhythms = [*chance.choices(_RHYTHMS, k=3), (3,)]
        names = f"{chance.choice(_LINES)} {chance.choice(_CLOSES)}".split()
        for name, rhythm in zip(names, rhythms * 2, strict=True):
            chord = _CHORDS[name]
            bar: list[_Note] = [(n, low, 0.35 if n else 0.6) for n, low in enumerate(chord)]
            place = 0.0
            for length in rhythm:
                melody = _next_pitch(chance, melody, () if place else chord)
                bar.append((place, melody, 0.8 if place else 1.0))
                place += length
            yield bar


def _next_pitch(chance: random.Random, last: int, chord: tuple[int, ...]) -> int:
    """A small step, to a note of the chord if one is given."""
    fitting = [p for p in _SCALE if not chord or any((p - each) % 12 == 0 for each in chord)]
    nearest = sorted((p for p in fitting if p != last), key=lambda pitch: abs(pitch - last))
    return chance.choice(nearest[:2])


@lru_cache(32)
def _note(pitch: int, rate: int) -> Samples:
    time = np.arange(round(_RING_SECONDS * rate), dtype=np.float32) / rate
    turn = np.float32(2 * np.pi * 440 * 2 ** ((pitch - 69) / 12)) * time
    tone = sum(level * np.exp(-time / fall) * np.sin(n * turn) for n, level, fall in _OVERTONES)
    edges = np.minimum(1, np.minimum(time / 0.015, (_RING_SECONDS - time) / 0.5))
    return np.asarray(_LEVEL * tone * edges, np.float32)
