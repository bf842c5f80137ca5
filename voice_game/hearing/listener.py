"""Listens to one answer, and takes it through the stages of hearing a frame at a time.

The endpointer follows the voice. At each pause the speech so far is scored in the background, and
that work is dropped if the child goes on. `decide` turns the scores into a decision, whose verdict
is given once the pause has lasted as long as the endpointer asks. A sound that may be a whisper is
scored beside all this, and ends the turn only if it is surely an answer.
"""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import replace
from typing import Any

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.errors import GameError
from voice_game.hearing.decision import Decision, Evidence, decide
from voice_game.hearing.ears import Ears
from voice_game.hearing.endpointing.answer import AnswerEndpointer, TurnState
from voice_game.hearing.endpointing.frames import FRAME, frames_in
from voice_game.hearing.endpointing.parameters import ENDPOINTING, PATIENT_ENDPOINTING
from voice_game.hearing.endpointing.whispers import WhisperFinder
from voice_game.hearing.recogniser import ChildUtterance
from voice_game.hearing.scorers.own_words import Examples
from voice_game.hearing.scorers.scores import Scores

_SCORING_TIMEOUT_FRAMES = frames_in(20)
_FRAMES_STREAMED_AT_ONCE = 3
_TAIL_FRAMES = frames_in(ENDPOINTING.whisper_pause_seconds)


class AnswerListener:
    """With `any_voice` a turn ends soon after any voice, and with `any_sound` after a clap too.

    `await_worker` is called with each result that is awaited, so that a simulated clock can stop.
    """

    def __init__(
        self,
        ears: Ears,
        vocabulary: Vocabulary,
        *,
        examples: Examples | None = None,
        any_voice: bool = False,
        any_sound: bool = False,
        patient: bool = False,
        await_worker: Callable[[Future[Any]], object] = lambda _: None,
    ) -> None:
        self._ears, self._vocabulary, self._examples = ears, vocabulary, examples or {}
        self._any_voice = any_voice or any_sound
        self._await_worker = await_worker
        self._parameters = PATIENT_ENDPOINTING if patient else ENDPOINTING
        self._endpointer = AnswerEndpointer(
            self._parameters, any_voice=self._any_voice, any_sound=any_sound
        )
        self._turn = ears.new_turn(vocabulary)
        self._samples_streamed = 0
        self._streaming: Future[bool] | None = None
        self._scoring: Future[Evidence] | None = None
        self._second_hearing: Future[Scores | None] | None = None
        self._frames_waited = 0
        self._whispers = WhisperFinder()
        self._whisper: Samples | None = None
        self._judging_whisper: Future[Verdict] | None = None

    @property
    def began(self) -> bool:
        return self._endpointer.voice.began or self._endpointer.sound.began

    @property
    def voiced_seconds(self) -> float:
        return max(self._endpointer.voice.voiced_seconds, self._endpointer.sound.voiced_seconds)

    @property
    def pause(self) -> int:
        """The frames since the voice stopped, or none if it has not begun."""
        return self._endpointer.voice.silence if self._endpointer.voice.began else 0

    def speech(self) -> Samples:
        if self._whisper is not None and not self._endpointer.voice.began:
            return self._whisper
        return self._endpointer.speech()

    def feed(self, frame: Samples, probability: float) -> Verdict | None:
        """`probability` is that of a voice in the frame. None means keep listening."""
        state = self._endpointer.add(frame, probability)
        if (whisper := self._whispers.add(frame, probability)) is not None:
            self._judge_whisper(whisper)
        return self._voiced_verdict(state) or self._whispered_verdict()

    def _judge_whisper(self, whisper: Samples) -> None:
        """After other speech it could be the end of "not the bear", so it is left alone."""
        voice = self._endpointer.voice
        if voice.began and (voice.frames - voice.runs[0][0] - _TAIL_FRAMES) * FRAME > len(whisper):
            return
        if self._judging_whisper:
            self._judging_whisper.cancel()
        self._whisper = whisper
        self._judging_whisper = self._ears.judge_whisper(whisper, self._vocabulary)

    def _whispered_verdict(self) -> Verdict | None:
        if not (self._judging_whisper and self._is_done(self._judging_whisper)):
            return None
        verdict, self._judging_whisper = self._judging_whisper.result(), None
        return verdict if verdict.answer else None

    def _voiced_verdict(self, state: TurnState) -> Verdict | None:
        match state:
            case TurnState.WAITING:
                return None
            case TurnState.NOISE_ENDED:
                return decide(Evidence(self._vocabulary)).verdict
            case TurnState.SPEAKING:
                self.cancel()
                self._stream(_FRAMES_STREAMED_AT_ONCE)
                return None
            case TurnState.PAUSED | TurnState.CUT_OFF:
                if self._scoring is None and self._is_time_to_score():
                    self._scoring = self._start_scoring()
                return self._verdict(self._scoring) if self._scoring else None

    def cancel(self) -> None:
        if self._scoring:
            self._scoring.cancel()
        if self._second_hearing:
            self._second_hearing.cancel()
        if self._judging_whisper:
            self._judging_whisper.cancel()
        self._judging_whisper = None
        self._scoring, self._second_hearing, self._frames_waited = None, None, 0

    def _stream(self, least_frames: int) -> None:
        fresh = self.speech()[self._samples_streamed :]
        if len(fresh) >= least_frames * FRAME:
            self._samples_streamed += len(fresh)
            self._streaming = self._ears.stream(self._turn, fresh, self._vocabulary)

    def _is_time_to_score(self) -> bool:
        if self._endpointer.has_ended(self._parameters.tail_seconds):
            return True
        paused = self._endpointer.has_paused_for(self._parameters.early_scoring_pause_seconds)
        if self._streaming is None or not paused:
            return False
        self._await_worker(self._streaming)
        # The result may not be there yet. The worker logs a failure, and scoring meets it again.
        with suppress(TimeoutError, CancelledError, GameError):
            return self._streaming.result(timeout=0)
        return False

    def _start_scoring(self) -> Future[Evidence]:
        self._stream(1)
        # The quick pass often misses a command of several words, and a draw cannot be taken back,
        # so only a short cry is scored in haste.
        is_short = self._endpointer.voice.voiced <= frames_in(self._parameters.short_cry_seconds)
        utterance = ChildUtterance(self._turn, self.speech(), self._vocabulary)
        return self._ears.gather(utterance, self._examples, hasty=self._any_voice and is_short)

    def _verdict(self, scoring: Future[Evidence]) -> Verdict | None:
        self._frames_waited += 1
        if not self._endpointer.has_ended(self._parameters.clear_pause_seconds):
            return None
        if (decision := self._decision(scoring)) is None:
            if self._frames_waited < _SCORING_TIMEOUT_FRAMES:
                return None
            self.cancel()
            return decide(Evidence(self._vocabulary)).verdict
        has_ended = self._endpointer.has_ended(self._endpointer.pause_needed(decision))
        return decision.verdict if has_ended else None

    def _decision(self, scoring: Future[Evidence]) -> Decision | None:
        """None while a recogniser is still at work."""
        if not self._is_done(scoring):
            return None
        evidence = replace(
            scoring.result(),
            voiced_seconds=self._endpointer.voice.voiced_seconds,
            was_cut_off=self._endpointer.state is TurnState.CUT_OFF,
            any_voice=self._any_voice,
        )
        decision = decide(evidence)
        has_wide_tail = self._endpointer.has_paused_for(self._parameters.wide_tail_seconds)
        if not (decision.wants_second_hearing and has_wide_tail):
            return decision
        if self._second_hearing is None:
            wide = self._endpointer.speech(wide=True)
            added = (len(wide) - len(self.speech())) / HEARING_RATE
            utterance = ChildUtterance(self._turn, wide, self._vocabulary, added_seconds=added)
            self._second_hearing = self._ears.hear_again(utterance)
        if not self._is_done(self._second_hearing):
            return None
        return decide(replace(evidence, second_hearing=self._second_hearing.result()))

    def _is_done(self, work: Future[Any]) -> bool:
        self._await_worker(work)
        return work.done()
