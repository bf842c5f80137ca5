"""Decides when a story sentence is over, and which part of the recording to keep."""

from voice_game.audio.samples import Samples
from voice_game.hearing.endpointing.frames import FRAME_SECONDS, frames_in
from voice_game.hearing.endpointing.parameters import ENDPOINTING, PATIENT_ENDPOINTING
from voice_game.hearing.endpointing.vad import EnergyDetector
from voice_game.hearing.endpointing.voicing import Voicing
from voice_game.hearing.endpointing.whispers import WhisperFinder


class SentenceListener:
    def __init__(self, *, patient: bool = False, press_to_finish: bool = False) -> None:
        parameters = PATIENT_ENDPOINTING if patient else ENDPOINTING
        self._pause = frames_in(parameters.sentence_pause_seconds)
        self._press_to_finish = press_to_finish
        self._voicing = Voicing()
        # The detector misses about one lone word in a hundred, so any sound near a voice is kept.
        self._energy = EnergyDetector()
        self._doubtful = Voicing(shortest=3)
        self._whispers = WhisperFinder()
        self._since_whisper = self._pause

    @property
    def began(self) -> bool:
        return self._voicing.began

    @property
    def seconds(self) -> float:
        """The time since the first frame was fed."""
        return self._voicing.frames * FRAME_SECONDS

    @property
    def voiced_seconds(self) -> float:
        return self._voicing.voiced_seconds

    def feed(self, frame: Samples, probability: float) -> bool:
        """True once the sentence is finished."""
        self._voicing.add(probability)
        self._doubtful.add(self._energy.probability(frame))
        quiet = min(self._voicing.silence, self._doubtful.silence)
        self._whispers.add(frame, probability)
        whispering = self._voicing.silence and self._whispers.is_whispering
        self._since_whisper = 0 if whispering else self._since_whisper + 1
        # Doubtful sounds can double the pause, and whispers stretch it further. A noisy room
        # cannot hold it open.
        pauses = ENDPOINTING.whispering_pauses if self._since_whisper < self._pause else 2
        overdue = self._voicing.silence >= pauses * self._pause
        paused = self.began and (quiet >= self._pause or overdue)
        is_too_long = self.seconds >= ENDPOINTING.longest_sentence_seconds
        return (paused and not self._press_to_finish) or is_too_long

    def span(self) -> tuple[float, float]:
        """The start and end to keep, in seconds. With no voice, all is kept as a whisper."""
        if not (runs := self._voicing.runs):
            return 0.0, self.seconds
        margin = ENDPOINTING.sentence_margin_seconds
        earliest = runs[0][0] - 2 * self._pause
        kept = runs + [run for run in self._doubtful.runs if run[1] >= earliest]
        return (
            max(0.0, min(first for first, _ in kept) * FRAME_SECONDS - margin),
            min(self.seconds, max(last for _, last in kept) * FRAME_SECONDS + margin),
        )
