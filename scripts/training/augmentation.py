"""What Whisper's encoder would be given if a close recording were a child's answer in a bedroom."""

import numpy as np

from tests.harness import bedrooms
from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.hearing.enhancement.dereverberation import dereverberate
from voice_game.hearing.features.mel import at_usual_level, band_edges, log_mel


class Augmenter:
    def __init__(self, chance: np.random.Generator) -> None:
        self._chance = chance
        self._rooms = [bedrooms.echoes(chance) for _ in range(1500)]
        self._noises = [bedrooms.noise(chance) for _ in range(300)]

    def mel_of(self, dry: Samples, columns: int, is_child: bool = False) -> Samples:
        """The clip's log-mel spectrogram, as heard in another room each time."""
        chance, hertz = self._chance, band_edges()[1:-1]
        near = chance.random() < 0.2
        room = self._rooms[chance.integers(len(self._rooms))]
        room = np.eye(1, 41, 40, np.float32)[0] if near else room
        noise = self._noises[chance.integers(len(self._noises))]
        under = chance.uniform(20, 70) if near else chance.uniform(9, 28)
        wet = bedrooms.across(dry, room, np.roll(noise, chance.integers(HEARING_RATE)), under)
        mel = log_mel(at_usual_level(dereverberate(wet).blended), columns)
        # Stretching the spectrum upwards makes a smaller child of any speaker.
        stretch = chance.uniform(1, 1.15 if is_child else 1.3) if chance.random() < 0.4 else 1
        moved = np.array([np.interp(hertz / stretch, hertz, band) for band in np.eye(len(hertz))])
        return np.asarray(moved.T @ mel, np.float32)


def as_an_answer(samples: Samples, chance: np.random.Generator) -> Samples:
    """The clip, with the margins that the voice detector would leave."""
    samples = np.pad(samples, HEARING_RATE // 2)
    loud = np.flatnonzero(np.abs(samples) > 0.06 * np.abs(samples).max())
    before, after = (chance.uniform((0.15, 0.08), (0.35, 0.3)) * HEARING_RATE).astype(int)
    speech = at_usual_level(samples[loud[0] - before : loud[-1] + after])
    return speech + chance.normal(0, 2e-4, len(speech)).astype(np.float32)
