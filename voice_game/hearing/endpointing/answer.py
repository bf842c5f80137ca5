"""Follows the sound of one answer, and says when the child has finished.

    WAITING  -> SPEAKING     a voice begins
    WAITING  -> NOISE_ENDED  a clap or a hum ends, at a question that any sound answers
    SPEAKING -> PAUSED       the voice stops
    PAUSED   -> SPEAKING     the child goes on
    SPEAKING or PAUSED -> CUT_OFF   the talk has gone on for too long

A pause ends the turn once it is long enough, and how long that is depends on what was understood.
"""

from enum import Enum, auto

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.hearing.decision import Decision, Strength
from voice_game.hearing.endpointing.frames import frames_in
from voice_game.hearing.endpointing.parameters import EndpointingParameters
from voice_game.hearing.endpointing.vad import EnergyDetector
from voice_game.hearing.endpointing.voicing import Voicing


class TurnState(Enum):
    WAITING = auto()
    NOISE_ENDED = auto()
    SPEAKING = auto()
    PAUSED = auto()
    CUT_OFF = auto()


class AnswerEndpointer:
    """With `any_voice` a turn ends soon after any voice, and with `any_sound` after a clap too."""

    def __init__(
        self, parameters: EndpointingParameters, *, any_voice: bool, any_sound: bool
    ) -> None:
        self._parameters, self._any_voice = parameters, any_voice
        self._energy = EnergyDetector() if any_sound else None
        self._frames: list[Samples] = []
        self.state = TurnState.WAITING
        self.voice = Voicing()
        self.sound = Voicing(shortest=1)

    def add(self, frame: Samples, voice_probability: float) -> TurnState:
        if self.state is not TurnState.CUT_OFF:
            self._keep(frame)
            self.voice.add(voice_probability)
            if self._energy:
                self.sound.add(self._energy.probability(frame))
            self.state = self._next_state()
        return self.state

    def has_paused_for(self, seconds: float) -> bool:
        return self.voice.silence >= frames_in(seconds)

    def has_ended(self, pause_seconds: float) -> bool:
        return self.state is TurnState.CUT_OFF or self.has_paused_for(pause_seconds)

    def pause_needed(self, decision: Decision) -> float:
        """The seconds of silence after which this decision stands."""
        parameters, voiced = self._parameters, self.voice.voiced
        if decision.strength >= Strength.SURE:
            if decision.unfinished:
                return parameters.unsure_pause_seconds
            if decision.strength is Strength.CLEAR:
                return parameters.clear_pause_seconds
            if self._any_voice or voiced >= frames_in(parameters.false_start_seconds):
                return parameters.sure_pause_seconds
            # A breath or a false start can pass for a word, and the real one is about to come.
            return parameters.false_start_pause_seconds
        if self._energy:
            return parameters.clear_pause_seconds
        if self._any_voice:
            return parameters.any_voice_pause_seconds
        if decision.unfinished:
            return parameters.unfinished_pause_seconds
        one_word = len(self._stretches()) == 1 and voiced <= frames_in(parameters.one_word_seconds)
        if decision.strength is Strength.LIKELY and one_word:
            return parameters.likely_word_pause_seconds
        return parameters.unsure_pause_seconds

    def speech(self, *, wide: bool = False) -> Samples:
        """All that was said, with its long pauses closed up."""
        dropped = self.voice.frames - len(self._frames)
        kept = (self._frames[a - dropped : b - dropped] for a, b in self._stretches(wide=wide))
        return np.concatenate([frame for frames in kept for frame in frames])

    def _next_state(self) -> TurnState:
        parameters, voice, sound = self._parameters, self.voice, self.sound
        if not voice.began:
            clapped = sound.began and sound.silence >= frames_in(parameters.any_sound_pause_seconds)
            hummed = sound.voiced >= frames_in(parameters.longest_hum_seconds)
            return TurnState.NOISE_ENDED if clapped or hummed else TurnState.WAITING
        speech = sum(last - first for first, last in self._stretches())
        if speech >= frames_in(parameters.longest_speech_seconds):
            return TurnState.CUT_OFF
        if voice.frames - voice.runs[0][0] >= frames_in(parameters.longest_turn_seconds):
            return TurnState.CUT_OFF
        return TurnState.PAUSED if voice.silence else TurnState.SPEAKING

    def _keep(self, frame: Samples) -> None:
        if not self.voice.began:
            # An open microphone may wait all evening, so only a generous lead-in is kept.
            del self._frames[: -2 * frames_in(self._parameters.wide_lead_in_seconds)]
        self._frames.append(frame.copy())

    def _stretches(self, *, wide: bool = False) -> list[tuple[int, int]]:
        parameters = self._parameters
        if wide:
            return self.voice.stretches(
                parameters.wide_lead_in_seconds, parameters.wide_tail_seconds
            )
        return self.voice.stretches(parameters.lead_in_seconds, parameters.tail_seconds)
