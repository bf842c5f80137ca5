"""One recording while it is being made."""

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Clip
from voice_game.hearing.endpointing.frames import FRAME_SECONDS
from voice_game.hearing.endpointing.sentence import SentenceListener
from voice_game.host.microphone import Frame

_ONE_WORD_SECONDS = 0.8  # Only the time in which there is a voice counts.
_NO_VOICE = 0.3


class Take:
    def __init__(self, *, patient: bool, press_to_finish: bool, wanted: bool) -> None:
        self.wanted = wanted  # Keep it all though no voice is found: a clap, a hum, a whisper.
        self._patient, self._press_to_finish = patient, press_to_finish
        self.restart([])

    def restart(self, earlier: list[Frame]) -> None:
        self._listener = SentenceListener(
            patient=self._patient, press_to_finish=self._press_to_finish
        )
        self.quiet_frames = 0
        self._frames: list[Clip] = []
        for frame in earlier:
            self.add(frame)

    def keep_it_all(self) -> None:
        self.wanted = True

    @property
    def began(self) -> bool:
        return self._listener.began

    @property
    def seconds(self) -> float:
        return self._listener.seconds

    @property
    def voiced_seconds(self) -> float:
        return self._listener.voiced_seconds

    @property
    def is_one_word(self) -> bool:
        return self._listener.voiced_seconds < _ONE_WORD_SECONDS

    def add(self, frame: Frame) -> bool:
        """True once the sentence is finished."""
        # While the chime rings, only the cleaned sound is free of it.
        self._frames.append(Clip(frame.samples, HEARING_RATE) if frame.echoing else frame.raw)
        self.quiet_frames = self.quiet_frames + 1 if frame.voice < _NO_VOICE else 0
        # Background talk is silenced. A television would otherwise pass for a missed word, and
        # trail each sentence in the story.
        return self._listener.feed(frame.samples * (not frame.background), frame.voice)

    def clip(self) -> Clip | None:
        if not self._frames or not (self._listener.began or self.wanted):
            return None
        start, end = (round(moment / FRAME_SECONDS) for moment in self._listener.span())
        rate = max(frame.rate for frame in self._frames)
        frames = self._frames if self.wanted else self._frames[start:end]
        samples = np.concatenate([frame.at(rate) for frame in frames])
        return Clip(samples, rate) if samples.any() else None
