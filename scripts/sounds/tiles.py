"""Malin ma ligne's tiles: each picture is an instrument and each colour a note."""

from collections.abc import Callable
from functools import partial

import numpy as np

from scripts.sounds.instruments import blown, chime, crinkle, harp, hertz, music_box
from scripts.sounds.waves import Wave, clock, cut, mix

_SECONDS = 0.42
# Far enough apart for a small child, and sweet in any order.
NOTES = {"blue": "G4", "red": "C5", "yellow": "E5", "green": "A5"}


def bird(pitch: float) -> Wave:
    """Two chirps, each sliding up to the note."""
    chirp = blown(0.15, [0.7 * pitch, pitch, pitch, pitch], [1, 0.7, 0.15], air=0.02)
    return mix((0, chirp), (0.22, chirp), (0, np.zeros_like(clock(_SECONDS))))


def leaf(pitch: float) -> Wave:
    """A rustle round a plucked stalk."""
    return mix((0, crinkle(0.36, 2000, 6000, [0.2, 0.3, 0.1, 0.2, 0])), (0, harp(pitch)))


def flower(pitch: float) -> Wave:
    """One bell."""
    return mix((0, music_box(pitch)), (0, 0.5 * chime(2 * pitch)))


def butterfly(pitch: float) -> Wave:
    """A breathy note, fluttering."""
    wings = 0.55 + 0.45 * np.cos(2 * np.pi * 17 * clock(_SECONDS))
    return blown(_SECONDS, [pitch], [1, 0.2], air=0.15) * wings**2


def _tile(picture: Callable[[float], Wave], note: str) -> Wave:
    return cut(picture(hertz(note)), _SECONDS)


RECIPES: dict[str, Callable[[], Wave]] = {
    f"{colour}-{picture.__name__}": partial(_tile, picture, note)
    for colour, note in NOTES.items()
    for picture in (bird, leaf, flower, butterfly)
}
