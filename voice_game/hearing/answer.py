"""Listens to one answer: decides when to score it, and when the child has finished.

Time is counted in frames, so the same sound gives the same turn on a real or a simulated clock.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np

from voice_game.audio.conditioning import without_offset
from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.errors import GameError
from voice_game.hearing.ears import Ears
from voice_game.hearing.examples import Examples
from voice_game.hearing.recogniser import Opinion, SpokenAnswer
from voice_game.hearing.voice import (
    FRAME,
    EnergyDetector,
    VoiceDetector,
    frames_in,
    split_frames,
)
from voice_game.hearing.voicing import LEAD_IN, TAIL, Voicing

# Frames of silence before each step.
_SCORE = TAIL
_SCORE_ONCE_FOLLOWED = frames_in(0.06)
_CLEAR = frames_in(0.16)  # Longer than the closure inside "toothbrush".
_ANY_SOUND = frames_in(0.13)
ANY_VOICE_PAUSE = frames_in(0.3)
_SURE = frames_in(0.29)
_LIKELY = frames_in(0.7)  # For one word. "Did you say…?" still takes any of the answers.
_ONE_WORD = frames_in(0.9)
_UNSURE = {False: frames_in(1.8), True: frames_in(4)}  # By patience.
_UNFINISHED = {False: frames_in(3), True: frames_in(7)}

# From afar the detector loses a word's soft ends, so an unsure one is heard again with these.
_WIDE_LEAD_IN, _WIDE_TAIL = frames_in(0.5), frames_in(0.38)
_MOST_REHEARD = frames_in(1.6)

_SHORTEST_WORD = frames_in(0.1)
_FALSE_START = frames_in(0.22)
_MOST_HASTY = frames_in(0.7)
_MOST_SOUND = frames_in(8)
_MOST_HUM = frames_in(0.6)
_LONGEST_TURN = {False: frames_in(16), True: frames_in(30)}
_LONGEST_SCORING = frames_in(20)
_FOLLOWED_AT_ONCE = 3

_detector = cache(VoiceDetector)


class AnswerListener:
    """`any_voice` ends the turn soon after any voice, `any_sound` after a clap or a hum too.

    `await_worker` is called on each awaited result: see `Device`.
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
        self._ears = ears
        self._vocabulary = vocabulary
        self._examples = examples or {}
        self._any = any_voice or any_sound
        self._patient = patient
        self._await_worker = await_worker
        self._turn = ears.new_turn(vocabulary)
        self._frames: list[Samples] = []
        self._voice = Voicing()
        self._energy = EnergyDetector() if any_sound else None
        self._sound = Voicing(shortest=1)
        self._followed = 0
        self._partial: Future[bool] | None = None
        self._opinion: Future[Opinion] | None = None
        self._rehearing: Future[Opinion] | None = None
        self._waited = 0
        self._full = False

    @property
    def began(self) -> bool:
        return self._voice.began or self._sound.began

    @property
    def voiced_seconds(self) -> float:
        return max(self._voice.voiced_seconds, self._sound.voiced_seconds)

    @property
    def pause(self) -> int:
        """Frames since the voice stopped: none before it has begun."""
        return self._voice.silence if self._voice.began else 0

    def feed(self, frame: Samples, probability: float) -> Verdict | None:
        """None means keep listening."""
        if not self._full:
            self._take(frame, probability)
        if not self._voice.began:
            clapped = self._sound.silence >= _ANY_SOUND or self._sound.voiced >= _MOST_HUM
            return Verdict() if self._sound.began and clapped else None
        if not self._full and self._voice.silence == 0:
            self.cancel()
        elif self._opinion is None and self._time_to_score():
            self._follow(1)
            # A command of several words is often lost on the first look, and a draw is final.
            hasty = self._any and self._voice.voiced <= _MOST_HASTY
            self._opinion = self._ears.consider(
                self._turn, self.speech(), self._vocabulary, hasty=hasty, examples=self._examples
            )
        return self._verdict(self._opinion) if self._opinion else None

    def cancel(self) -> None:
        for scoring in filter(None, (self._opinion, self._rehearing)):
            scoring.cancel()
        self._opinion, self._rehearing, self._waited = None, None, 0

    def _take(self, frame: Samples, probability: float) -> None:
        self._frames.append(frame.copy())
        self._voice.add(probability)
        if self._energy:
            self._sound.add(self._energy.probability(frame))
        if not self._voice.began:
            # An open microphone may wait all evening: only the lead-in is worth its memory.
            del self._frames[: -LEAD_IN - _WIDE_LEAD_IN]
            return
        if self._voice.silence == 0:
            self._follow(_FOLLOWED_AT_ONCE)
        sound = sum(last - first for first, last in self._stretches())
        length = self._voice.frames - self._voice.runs[0][0]
        self._full = sound >= _MOST_SOUND or length >= _LONGEST_TURN[self._patient]

    def _stretches(self) -> list[tuple[int, int]]:
        return self._voice.stretches(LEAD_IN, TAIL)

    def speech(self) -> Samples:
        """All that was said, with its long pauses closed up."""
        return self._sound_of(self._stretches())

    def _sound_of(self, stretches: list[tuple[int, int]]) -> Samples:
        dropped = self._voice.frames - len(self._frames)
        kept = [self._frames[first - dropped : last - dropped] for first, last in stretches]
        return np.concatenate([frame for frames in kept for frame in frames])

    def _follow(self, least_frames: int) -> None:
        fresh = self.speech()[self._followed :]
        if len(fresh) >= least_frames * FRAME:
            self._followed += len(fresh)
            self._partial = self._ears.follow(self._turn, fresh, self._vocabulary)

    def _time_to_score(self) -> bool:
        if self._full or self._voice.silence >= _SCORE:
            return True
        if self._partial is None or self._voice.silence < _SCORE_ONCE_FOLLOWED:
            return False
        self._await_worker(self._partial)
        # Not known yet; a failure is logged by the worker, and met again when scoring.
        with suppress(TimeoutError, CancelledError, GameError):
            return bool(self._partial and self._partial.result(timeout=0))
        return False

    def _verdict(self, scoring: Future[Opinion]) -> Verdict | None:
        self._waited += 1
        if self._voice.silence < _CLEAR and not self._full:
            return None
        if (opinion := self._settled(scoring)) is None:
            if self._waited < _LONGEST_SCORING:
                return None
            self.cancel()
            return Verdict()
        if not self._full and self._voice.silence < self._pause_needed(opinion):
            return None
        if self._voice.voiced < _SHORTEST_WORD and not opinion.clear:
            return Verdict()  # A knock or a breath, in which Whisper can hear anything.
        if opinion.verdict.certainty == "sure" and not self._full:
            return opinion.verdict
        # Talk that never stops is more often a television than a child, so it is never sure.
        answer = None if self._any else opinion.verdict.answer
        return Verdict(answer, "likely") if answer else Verdict(far=opinion.verdict.far)

    def _settled(self, scoring: Future[Opinion]) -> Opinion | None:
        """None while a recogniser is still at work."""
        self._await_worker(scoring)
        if not scoring.done():
            return None
        if not self._is_worth_rehearing(opinion := scoring.result()):
            return opinion
        if self._rehearing is None:
            wide = self._sound_of(self._voice.stretches(_WIDE_LEAD_IN, _WIDE_TAIL))
            added = (len(wide) - len(self.speech())) / HEARING_RATE
            answer = SpokenAnswer(self._turn, wide, self._vocabulary, added_seconds=added)
            self._rehearing = self._ears.reconsider(answer)
        self._await_worker(self._rehearing)
        if not self._rehearing.done():
            return None
        second = self._rehearing.result()
        return second if second.verdict.certainty == "sure" else opinion

    def _is_worth_rehearing(self, opinion: Opinion) -> bool:
        if self._any or not opinion.may_be_cut or self._voice.silence < _WIDE_TAIL:
            return False
        return _SHORTEST_WORD <= self._voice.voiced <= _MOST_REHEARD

    def _pause_needed(self, opinion: Opinion) -> int:
        if opinion.verdict.certainty == "sure":
            if opinion.unfinished:
                return _UNSURE[self._patient]
            if opinion.clear:
                return _CLEAR
            # A breath or a false start can pass for a word, and the real one is about to come.
            return _SURE if self._any or self._voice.voiced >= _FALSE_START else _LIKELY
        if self._any:
            return _CLEAR if self._energy else ANY_VOICE_PAUSE
        if opinion.unfinished:
            return _UNFINISHED[self._patient]
        one_word = len(self._stretches()) == 1 and self._voice.voiced <= _ONE_WORD
        if opinion.verdict.certainty == "likely" and one_word and not self._patient:
            return _LIKELY
        return _UNSURE[self._patient]


def until_done(result: Future[Any]) -> None:
    """For a recording, whose time can stand still."""
    wait([result])


def hear_clip(
    ears: Ears, vocabulary: Vocabulary, samples: Samples, examples: Examples | None = None
) -> Verdict:
    """The first answer in a recording, heard as a question in the game would hear it."""
    verdicts = (verdict for verdict, _ in turns_in(ears, vocabulary, samples, examples))
    return next((verdict for verdict in verdicts if verdict.answer is not None), Verdict())


def turns_in(
    ears: Ears, vocabulary: Vocabulary, samples: Samples, examples: Examples | None = None
) -> Iterator[tuple[Verdict, Samples]]:
    """The verdict on each thing said in a recording, and its speech."""
    detector = _detector()
    detector.reset()
    listen = partial(AnswerListener, ears, vocabulary, examples=examples, await_worker=until_done)
    listener = listen()
    for frame in split_frames(np.pad(without_offset(samples), (0, 16 * FRAME))):
        if (verdict := listener.feed(frame, detector.probability(frame))) is not None:
            yield verdict, listener.speech()
            listener = listen()
    while listener.began:
        if (verdict := listener.feed(np.zeros(FRAME, np.float32), 0)) is not None:
            yield verdict, listener.speech()
            return
