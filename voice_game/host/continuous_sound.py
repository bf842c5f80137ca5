"""Telling a long, unbroken sound such as crying from answers, a story or a steady hum.

It follows the room from one question to the next, since a cry answers most of them at once.
"""

from collections import deque

import numpy as np

from voice_game.audio.samples import Samples, decibels
from voice_game.hearing.endpointing.frames import frames_in

_WINDOW = frames_in(7.0)
_LOOK_EVERY = frames_in(0.25)
_LASTING_LOOKS = 16  # Four seconds more, so that one long remark is not enough.
_LOUD_DB = -42.0
_LOUD_SHARE = 0.5
_SWING_DB = 12.0  # A machine holds its level; a person has to breathe.


class ContinuousSoundDetector:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_WINDOW)
        self._frames = self._busy_looks = 0

    @property
    def detected(self) -> bool:
        return self._busy_looks >= _LASTING_LOOKS

    def add(self, samples: Samples) -> None:
        self._levels.append(decibels(samples))
        self._frames += 1
        if self._frames % _LOOK_EVERY == 0:
            self._busy_looks = self._busy_looks + 1 if self._is_busy() else 0

    def forget(self) -> None:
        self._levels.clear()
        self._busy_looks = 0

    def _is_busy(self) -> bool:
        if len(self._levels) < _WINDOW:
            return False
        levels = np.array(self._levels)
        quiet, loud = np.percentile(levels, (5, 90))
        busy = np.mean(levels > max(_LOUD_DB, quiet + _SWING_DB / 2))
        return bool(busy >= _LOUD_SHARE and loud - quiet >= _SWING_DB)
