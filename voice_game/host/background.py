"""Telling a child near the microphone from fainter talk that never stops, such as a television."""

from collections import deque
from dataclasses import replace

import numpy as np

from voice_game.audio.samples import decibels
from voice_game.hearing.endpointing.frames import frames_in
from voice_game.host.microphone import Frame

_SECOND = frames_in(1)
_ANSWER_SECONDS = 6  # No child takes this long over one word.
_TRAILING_SECONDS = 10  # Nor goes on this long far below their own voice.
_GAP_FRAMES = frames_in(3)  # Talk with a gap this long is not a television.
_LOUDEST_DB = -26.0  # Talk that is louder than this could not be told from a child by its level.
_MARGIN_DB = 6.0
_NEAR_DB = 10.0
_NO_VOICE = 0.25


class BackgroundTalk:
    def __init__(self) -> None:
        self._level: float | None = None  # This is the level of the background talk's usual peaks.
        self._envelope: deque[float] = deque(maxlen=frames_in(0.25))
        self._voiceless = 0
        self.begin_turn()

    def begin_turn(self, *, someone_near: bool = False) -> None:
        self._someone_near = someone_near
        self._peaks: list[float] = []  # Each second of this turn has its peak here.
        self._second: list[float] = []

    def during_answer(self, frame: Frame) -> Frame:
        if self._follow(frame) and len(self._peaks) >= _ANSWER_SECONDS:
            self._learn(self._peaks[-_ANSWER_SECONDS:])
        return self._gated(frame)

    def during_sentence(self, frame: Frame) -> Frame:
        """Nothing is ignored until a nearer voice has spoken: the child may be as faint as it."""
        if self._follow(frame) and len(self._peaks) > _TRAILING_SECONDS:
            trailing = self._peaks[-_TRAILING_SECONDS:]
            if max(trailing) < max(self._peaks) - _NEAR_DB and self._learn(trailing):
                self._someone_near = True
        if self._level is not None and frame.voice > _NO_VOICE:
            self._someone_near |= self._envelope[-1] > self._level + _NEAR_DB
        return self._gated(frame) if self._someone_near else frame

    def is_a_child(self, frame: Frame) -> bool:
        """Whether someone other than the background is talking over the narrator."""
        loud = self._level is None or decibels(frame.samples) > self._level + _MARGIN_DB
        return frame.interrupted and loud

    def _follow(self, frame: Frame) -> bool:
        """Returns True at the end of each second."""
        self._envelope.append(decibels(frame.samples))
        self._voiceless = self._voiceless + 1 if frame.voice < _NO_VOICE else 0
        if self._voiceless >= _GAP_FRAMES:
            self._level, self._peaks, self._second = None, [], []
        self._second.append(self._envelope[-1])
        if len(self._second) < _SECOND:
            return False
        self._peaks.append(max(self._second))
        self._second = []
        return True

    def _learn(self, peaks: list[float]) -> bool:
        level = float(np.percentile(peaks, 70))
        if level >= _LOUDEST_DB or self._voiceless >= _SECOND:
            return False
        self._level = level
        return True

    def _gated(self, frame: Frame) -> Frame:
        faint = self._level is not None and max(self._envelope) < self._level + _MARGIN_DB
        return replace(frame, voice=0.0, background=True) if faint else frame
