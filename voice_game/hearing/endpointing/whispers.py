"""Finds sounds that may be whispers. Silero misses many, or finds only a sliver of them.

A breath or a footstep looks the same from here, so none of these counts as a voice. Only the
recognisers can tell, by being sure of an answer in one.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voice_game.audio.samples import Samples, decibels
from voice_game.hearing.endpointing.frames import FRAME, frames_in
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.endpointing.vad import EnergyDetector
from voice_game.hearing.features.pitch import has_pitch

_LEAD_IN = frames_in(ENDPOINTING.lead_in_seconds)
_PAUSE = frames_in(ENDPOINTING.whisper_pause_seconds)
_LONGEST = frames_in(ENDPOINTING.longest_whispered_answer_seconds)


@dataclass(frozen=True, eq=False)
class _MeasuredFrame:
    samples: Samples
    level: float
    voice_probability: float


class WhisperFinder:
    def __init__(self) -> None:
        self._energy = EnergyDetector()
        self._recent: deque[_MeasuredFrame] = deque(maxlen=_LEAD_IN + _LONGEST + _PAUSE)
        self._length = 0  # These are the frames since the latest sound began, or none.
        self._quiet = 0

    def add(self, frame: Samples, voice_probability: float) -> Samples | None:
        """A short whisper with its margins, once a pause has followed it."""
        self._recent.append(_MeasuredFrame(frame.copy(), decibels(frame), voice_probability))
        self._quiet = 0 if self._energy.probability(frame) else self._quiet + 1
        self._length += bool(self._length or not self._quiet)
        if not self._length or self._quiet < _PAUSE:
            return None
        length, self._length = self._length, 0
        frames = list(self._recent)[-length - _LEAD_IN :]
        if length > _LONGEST + _PAUSE or not _is_whisper(frames[-length:]):
            return None
        return np.concatenate([each.samples for each in frames])[: -_PAUSE // 2 * FRAME]

    @property
    def is_whispering(self) -> bool:
        """Whether the sound that is going on may be a whisper, of any length."""
        if self._quiet or not self._length:
            return False
        return _is_whisper(list(self._recent)[-self._length :])


def _is_whisper(frames: list[_MeasuredFrame]) -> bool:
    peak = max(frame.level for frame in frames)
    loud = [each for each in frames if each.level > peak - ENDPOINTING.whisper_most_under_peak_db]
    return (
        peak <= ENDPOINTING.whisper_loudest_db
        and len(loud) >= frames_in(ENDPOINTING.shortest_whisper_seconds)
        and max(frame.voice_probability for frame in frames) >= ENDPOINTING.whisper_hint_probability
        and sum(has_pitch(frame.samples) for frame in loud)
        <= ENDPOINTING.whisper_most_pitched_share * len(loud)
    )
