"""Follows the detector's probabilities through one turn: has a voice begun, and has it paused?"""

from voice_game.audio.samples import Samples
from voice_game.hearing.endpointing.frames import FRAME_SECONDS, frames_in, split_frames
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.endpointing.vad import VoiceDetector


class Voicing:
    """Positions are frame numbers. A run shorter than `shortest` frames is a click, not a voice."""

    def __init__(self, shortest: int = 2) -> None:
        self._shortest = shortest
        self._run = 0
        self.frames = 0
        self.voiced = 0
        self.runs: list[tuple[int, int]] = []  # A run's last frame is the one before its end.

    @property
    def began(self) -> bool:
        return bool(self.runs)

    @property
    def voiced_seconds(self) -> float:
        return self.voiced * FRAME_SECONDS

    @property
    def silence(self) -> int:
        """The frames since the voice was last heard."""
        return self.frames - (self.runs[-1][1] if self.runs else 0)

    def add(self, probability: float) -> None:
        self.frames += 1
        # A voice needs less evidence to go on than to begin.
        goes_on = self._run and probability >= ENDPOINTING.voice_continues_probability
        begins = probability >= ENDPOINTING.voice_begins_probability
        self._run = self._run + 1 if goes_on or begins else 0
        if self._run == self._shortest:
            self.runs.append((self.frames - self._run, self.frames))
            self.voiced += self._run
        elif self._run > self._shortest:
            self.runs[-1] = (self.runs[-1][0], self.frames)
            self.voiced += 1

    def stretches(self, lead_in_seconds: float, tail_seconds: float) -> list[tuple[int, int]]:
        """The runs with margins, joined where those meet. What lies between is silence."""
        before, after = frames_in(lead_in_seconds), frames_in(tail_seconds)
        joined: list[tuple[int, int]] = []
        for first, last in self.runs:
            start = max(0, first - before)
            if joined and start <= joined[-1][1]:
                start = joined.pop()[0]
            joined.append((start, min(last + after, self.frames)))
        return joined


def find_voice(samples: Samples, detector: VoiceDetector) -> Voicing:
    detector.reset()
    voicing = Voicing()
    for frame in split_frames(samples):
        voicing.add(detector.probability(frame))
    return voicing
