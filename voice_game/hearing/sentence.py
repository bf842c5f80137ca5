"""Decides when a story sentence is over, and which part of the recording to keep."""

from voice_game.audio.samples import Samples
from voice_game.hearing.voice import FRAME_SECONDS, EnergyDetector, frames_in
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
        # The detector misses about one lone word in a hundred, so any sound near a voice is kept.
        self._energy = EnergyDetector()
        self._doubtful = Voicing(shortest=3)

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
        self._doubtful.add(self._energy.probability(frame))
        quiet = min(self._voicing.silence, self._doubtful.silence)
        # Doubtful sounds can double the pause, but a noisy room cannot hold it open.
        paused = self.began and (quiet >= self._pause or self._voicing.silence >= 2 * self._pause)
        return (paused and not self._press_to_finish) or self.seconds >= LONGEST_SECONDS

    def span(self) -> tuple[float, float]:
        """Seconds from the first frame to keep. With no voice found, all: it may be a whisper."""
        if not (runs := self._voicing.runs):
            return 0.0, self.seconds
        earliest = runs[0][0] - 2 * self._pause
        kept = runs + [run for run in self._doubtful.runs if run[1] >= earliest]
        return (
            max(0.0, min(first for first, _ in kept) * FRAME_SECONDS - _KEEP_BEFORE),
            min(self.seconds, max(last for _, last in kept) * FRAME_SECONDS + _KEEP_AFTER),
        )
