"""Follows the detector's probabilities through one turn: has a voice begun, and has it paused?"""

from voice_game.audio.samples import Samples
from voice_game.hearing.voice import (
    FRAME_SECONDS,
    VOICE_BEGINS,
    VoiceDetector,
    frames_in,
    split_frames,
)

_CONTINUE = 0.25  # A voice needs less evidence to go on than to begin.

# The margins with which an answer is scored. The detector is late for a soft "f" or "th".
LEAD_IN = frames_in(0.3)
TAIL = frames_in(0.1)


class Voicing:
    """Positions are frame numbers. A run shorter than `shortest` frames is a click, not a voice."""

    def __init__(self, shortest: int = 2) -> None:
        self._shortest = shortest
        self._run = 0
        self.frames = 0
        self.voiced = 0
        self.runs: list[tuple[int, int]] = []  # Each stretch of voice, its end excluded.

    @property
    def began(self) -> bool:
        return bool(self.runs)

    @property
    def voiced_seconds(self) -> float:
        return self.voiced * FRAME_SECONDS

    @property
    def silence(self) -> int:
        """Frames since the voice was last heard."""
        return self.frames - (self.runs[-1][1] if self.runs else 0)

    def add(self, probability: float) -> None:
        self.frames += 1
        self._run = (
            self._run + 1 if probability >= (_CONTINUE if self._run else VOICE_BEGINS) else 0
        )
        if self._run == self._shortest:
            self.runs.append((self.frames - self._run, self.frames))
            self.voiced += self._run
        elif self._run > self._shortest:
            self.runs[-1] = (self.runs[-1][0], self.frames)
            self.voiced += 1

    def stretches(self, before: int, after: int) -> list[tuple[int, int]]:
        """The runs with margins, joined where those meet. What lies between is silence."""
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
