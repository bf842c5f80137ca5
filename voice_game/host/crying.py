"""Noticing crying by its pitch, which can be heard through the narrator and inside a story."""

from collections import deque

import numpy as np

from voice_game.audio.samples import Samples, decibels
from voice_game.hearing.endpointing.frames import frames_in
from voice_game.hearing.features.pitch import CRY_HERTZ, pitch_of

_LOOK_EVERY = frames_in(0.25)
_LOOKS, _LATELY = 60, 12  # These numbers of looks span fifteen seconds and three seconds.
_LEAST_CRYING = 22  # This many looks last longer than a squeal or a giggle.
_OVERLOOKED_FRAMES = frames_in(90)
_LOUD_DB = -45.0


class CryingDetector:
    def __init__(self) -> None:
        self._heard: list[Samples] = []
        self._played: list[Samples] = []
        # This reaches back for as long as an echo can take.
        self._played_high: deque[bool] = deque(maxlen=5)
        self._looks: deque[bool] = deque(maxlen=_LOOKS)
        self._overlooked = 0

    @property
    def detected(self) -> bool:
        return sum(self._looks) >= _LEAST_CRYING and any(list(self._looks)[-_LATELY:])

    def overlook(self) -> None:
        """For a while, so that the others can play on beside a baby who is being seen to."""
        self._overlooked = _OVERLOOKED_FRAMES
        self._looks.clear()

    def add(self, heard: Samples, played: Samples) -> None:
        """`heard` still has its echo: the canceller loses its way under a long cry."""
        if self._overlooked:
            self._overlooked -= 1
            return
        self._heard.append(heard)
        self._played.append(played)
        if len(self._heard) == _LOOK_EVERY:
            self._played_high.append(_is_high(self._played, -70))
            if not any(self._played_high):  # A music box is as high as any cry.
                self._looks.append(_is_high(self._heard, _LOUD_DB))
            self._heard, self._played = [], []


def _is_high(frames: list[Samples], least_db: float) -> bool:
    sound = np.concatenate(frames)
    return decibels(sound) > least_db and (pitch_of(sound).hertz or 0) > CRY_HERTZ
