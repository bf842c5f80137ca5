"""A source-filter model of an animal's voice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scripts.sounds.waves import (
    RATE,
    Path,
    Wave,
    curve,
    cycles,
    eased,
    noise,
    resonate,
    unit,
    wander,
)


@dataclass(frozen=True)
class Formant:
    centre: Path
    width: float
    gain: Path = (1,)


def call(
    seconds: float,
    pitch: Path,
    loudness: Path,
    formants: Sequence[Formant],
    *,
    breath: Path = (0.05,),
    rasp: Path = (0,),
    jitter: float = 0.005,
    seed: int = 0,
) -> Wave:
    """Vocal folds and breath, heard through a mouth that opens and closes.

    `rasp` makes the folds beat unevenly, which fills the gaps between the harmonics.
    """
    rough = curve(seconds, rasp)
    hertz = curve(seconds, pitch) * (
        1
        + jitter * wander(seconds, 28, seed)
        + (jitter / 2 + 0.05 * rough) * wander(seconds, 350, seed)
    )
    phase = cycles(hertz)
    folds = np.zeros_like(phase)
    for harmonic in range(1, int(RATE / 2 / hertz.min())):
        below_nyquist = np.clip((0.45 * RATE - harmonic * hertz) / 1000, 0, 1)
        folds += below_nyquist * np.sin(harmonic * phase) / harmonic**0.7
    folds *= 1 + 0.06 * wander(seconds, 45, seed + 1)
    folds *= 1 + 0.5 * rough * (np.sin(phase / 2) + wander(seconds, 300, seed + 2))
    # Air gets through only while the folds are open.
    air = noise(seconds, seed) * (1 + 0.6 * np.cos(phase)) * curve(seconds, breath)
    source = unit(folds) + air
    voice = np.zeros_like(source)
    for formant in formants:
        centre = curve(seconds, formant.centre)
        # A second, wider pass steepens the skirts, as the neighbouring formants of a throat do.
        peak = resonate(resonate(source, centre, formant.width), centre, 4 * formant.width)
        voice += peak * curve(seconds, formant.gain)
    return eased(unit(voice) * curve(seconds, loudness), 0.006, 0.012)
