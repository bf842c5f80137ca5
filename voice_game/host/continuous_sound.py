"""Telling a long, unbroken sound such as crying from an answer or a steady hum."""

from collections import deque

import numpy as np

from voice_game.audio.samples import decibels
from voice_game.hearing.voice import frames_in
from voice_game.host.microphone import Frame

_WINDOW = frames_in(7.0)
_LOUD_DB = -42.0
_LOUD_SHARE = 0.5
_SWING_DB = 12.0  # A machine holds its level; a person has to breathe.


class ContinuousSoundDetector:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_WINDOW)

    def add(self, frame: Frame) -> None:
        self._levels.append(decibels(frame.samples))

    @property
    def so_far(self) -> bool:
        if len(self._levels) < _WINDOW:
            return False
        levels = np.array(self._levels)
        quiet, loud = np.percentile(levels, (5, 90))
        busy = np.mean(levels > max(_LOUD_DB, quiet + _SWING_DB / 2))
        return bool(busy >= _LOUD_SHARE and loud - quiet >= _SWING_DB)
