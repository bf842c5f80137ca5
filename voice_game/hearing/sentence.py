"""Decides when a story sentence is over, and which part of the recording to keep."""

from voice_game.audio.samples import Samples
from voice_game.hearing.voice import FRAME_SECONDS, frames_in
from voice_game.hearing.voicing import Voicing

LONGEST_SECONDS = 120.0
# Pauses of 2.5 s and 6 s must pass, and the detector can miss a soft syllable on either side.
_PAUSE_SECONDS = 3.2
_PATIENT_PAUSE_SECONDS = 7.0
_KEEP_BEFORE = 0.5
_KEEP_AFTER = 0.5


class SentenceListener:
    def __init__(self, *, patient: bool = False, press_to_finish: bool = False) -> None:
        self._pause = frames_in(_PATIENT_PAUSE_SECONDS if patient else _PAUSE_SECONDS)
        self._press_to_finish = press_to_finish
        self._voicing = Voicing()

    @property
    def began(self) -> bool:
        return self._voicing.began

    @property
    def seconds(self) -> float:
        """Since the first frame fed."""
        return self._voicing.frames * FRAME_SECONDS

    @property
    def voiced_seconds(self) -> float:
        return self._voicing.voiced_seconds

    def feed(self, frame: Samples, probability: float) -> bool:
        """True once the sentence is finished."""
        self._voicing.add(probability)
        paused = self.began and self._voicing.silence >= self._pause
        return (paused and not self._press_to_finish) or self.seconds >= LONGEST_SECONDS

    def span(self) -> tuple[float, float]:
        """Seconds from the first frame to keep. With no voice found, all: it may be a whisper."""
        if not (runs := self._voicing.runs):
            return 0.0, self.seconds
        return (
            max(0.0, runs[0][0] * FRAME_SECONDS - _KEEP_BEFORE),
            min(self.seconds, runs[-1][1] * FRAME_SECONDS + _KEEP_AFTER),
        )
