"""The recognisers behind one interface. Each runs in a worker, and no call here blocks."""

import itertools
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, TypeVar

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Phrases, Verdict, Vocabulary
from voice_game.errors import GameError
from voice_game.hearing.decision import Evidence, Strength, decide
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.recogniser import Caption, ChildUtterance, Recogniser, damaged
from voice_game.hearing.scorers.own_words import Example, Examples, offered_examples, similarities
from voice_game.hearing.scorers.scores import Odds, Scores
from voice_game.hearing.sentences.captions import join_captions
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.worker.calls import CALL_SECONDS, CallLost, LoadError, Worker
from voice_game.worker.chain import Steps, chain
from voice_game.worker.engine import RunningEngine

_T = TypeVar("_T")

_ANSWER_PRIORITY, _CAPTION_PRIORITY = 0, 1
_CAPTION_TIMEOUT_SECONDS = 120.0


class Ears:
    """The first recogniser scores answers and writes captions. The others can only second it."""

    def __init__(self, recognisers: Sequence[RunningEngine[Recogniser]]) -> None:
        if not recognisers:
            raise GameError(Message("hearing.no_model"))
        self.notices: list[Message] = []  # These tell the adult what hearing is doing without.
        self._started = tuple(recognisers)
        self._working = self._started
        self._turns = itertools.count()

    def warm_up(self) -> Future[None]:
        """Fails only if no recogniser loads. One that does not is left out, with a notice."""
        return chain(self._warm_up())

    def caption(self, samples: Samples, language: str, hints: Phrases) -> Future[Caption]:
        """It is empty for silence, noise, guesswork or a rude word, and if the recogniser fails."""
        return chain(self._caption(samples, language, hints))

    def judge(self, samples: Samples, vocabulary: Vocabulary) -> Future[Verdict]:
        """The answer that is the whole of this recording, if there is one."""
        return chain(self._judge(samples, vocabulary))

    def example(self, speech: Samples) -> Future[Example]:
        """The speech as an example of a child's own word. It is empty if it cannot be one."""
        return chain(self._example(speech))

    def close(self) -> None:
        for recogniser in self._started:
            recogniser.worker.close()

    def new_turn(self, vocabulary: Vocabulary) -> int:
        """Gives the turn its number, and lets the recognisers get ready while the child thinks."""
        for recogniser in self._working:
            recogniser.worker.call(Recogniser.prepare, vocabulary)
            chain(self._ask_for_notices(recogniser.worker))
        return next(self._turns)

    def stream(self, turn: int, samples: Samples, vocabulary: Vocabulary) -> Future[bool] | None:
        """Pass on more of an answer in progress. The result is whether one has been heard yet."""
        calls = [
            recogniser.worker.call(Recogniser.stream, turn, samples, vocabulary)
            for recogniser in self._working
            if recogniser.kind.streams
        ]
        return calls[0] if calls else None

    def gather(
        self, utterance: ChildUtterance, examples: Examples, *, hasty: bool
    ) -> Future[Evidence]:
        """Every score that could change the verdict on an utterance, which has been streamed.

        When `hasty`, a quick pass that finds nothing at all is not followed by a thorough one.
        """
        return chain(self._gather(utterance, examples, hasty=hasty))

    def judge_whisper(self, sound: Samples, vocabulary: Vocabulary) -> Future[Verdict]:
        """The answer in a sound that may be only a noise. It is sure, or there is none."""
        return chain(self._judge_whisper(sound, vocabulary))

    def hear_again(self, utterance: ChildUtterance) -> Future[Scores | None]:
        """The first recogniser's scores for a second hearing, or None if it failed."""
        return chain(self._score(utterance, hasty=False))

    def _warm_up(self) -> Steps[None]:
        loading = [(each, each.worker.call(Recogniser.degraded)) for each in self._working]
        loaded, failures = [], []
        for recogniser, call in loading:
            try:
                self._note((yield from _asked_twice(recogniser.worker, call)))
                loaded.append(recogniser)
            except LoadError:
                either = Message("general.either", values=recogniser.setup.folders)
                failures.append(damaged(either).message)
            except GameError as error:
                failures.append(error.message)
        if not loaded:
            raise GameError(failures[0])
        self._working = tuple(loaded)
        self._note(
            [
                Message("hearing.carries_on", failure=each, title=loaded[0].kind.title)
                for each in failures
            ]
        )

    def _ask_for_notices(self, worker: Worker[Recogniser]) -> Steps[None]:
        self._note((yield worker.call(Recogniser.degraded)))

    def _note(self, sentences: Sequence[Message]) -> None:
        self.notices += [sentence for sentence in sentences if sentence not in self.notices]

    def _gather(
        self, utterance: ChildUtterance, examples: Examples, *, hasty: bool
    ) -> Steps[Evidence]:
        others = [
            (other.worker, other.worker.call(Recogniser.score, utterance, thorough=False))
            for other in self._working[1:]
        ]
        evidence = Evidence(utterance.vocabulary, (yield from self._score(utterance, hasty=hasty)))
        if examples := offered_examples(examples, utterance.vocabulary):
            said = yield from self._example(utterance.speech)
            evidence = replace(evidence, own_word_similarities=similarities(said, examples))
        for worker, scoring in others:
            needed = decide(evidence).strength < Strength.LIKELY
            if needed and (scores := (yield from _survive(worker, scoring))):
                evidence = replace(evidence, seconding=(*evidence.seconding, scores))
        return evidence

    def _score(self, utterance: ChildUtterance, *, hasty: bool) -> Steps[Scores | None]:
        """Each pass is its own call, so that the thorough one is dropped if the child goes on."""
        worker = self._working[0].worker
        scoring = worker.call(Recogniser.score, utterance, thorough=False)
        scores = yield from _survive(worker, scoring)
        if not (isinstance(scores, Odds) and scores.provisional):
            return scores
        strength = decide(Evidence(utterance.vocabulary, scores)).strength
        if strength is Strength.CLEAR or (hasty and strength is Strength.HOPELESS):
            return scores
        scoring = worker.call(Recogniser.score, utterance, thorough=True)
        return (yield from _survive(worker, scoring))

    def _example(self, speech: Samples) -> Steps[Example]:
        worker = self._working[0].worker
        return (yield from _survive(worker, worker.call(Recogniser.example, speech))) or b""

    def _judge(self, samples: Samples, vocabulary: Vocabulary) -> Steps[Verdict]:
        segments = yield from self._speech(samples, _ANSWER_PRIORITY)
        evidence, longest = Evidence(vocabulary), ENDPOINTING.longest_speech_seconds * HEARING_RATE
        if len(segments) == 1 and len(segments[0]) <= longest:
            turn = self.new_turn(vocabulary)
            self.stream(turn, segments[0], vocabulary)
            utterance = ChildUtterance(turn, segments[0], vocabulary, whole=True)
            evidence = yield from self._gather(utterance, {}, hasty=False)
        return decide(evidence).verdict

    def _judge_whisper(self, sound: Samples, vocabulary: Vocabulary) -> Steps[Verdict]:
        utterance = ChildUtterance(next(self._turns), sound, vocabulary)
        scores = yield from self._score(utterance, hasty=True)
        return decide(Evidence(vocabulary, scores, may_be_noise=True)).verdict

    def _caption(self, samples: Samples, language: str, hints: Phrases) -> Steps[Caption]:
        longest = ENDPOINTING.longest_sentence_seconds
        if len(samples) > (longest + 5) * HEARING_RATE:
            raise GameError(Message("hearing.caption_too_long", most=longest))
        worker, captions = self._working[0].worker, []
        for segment in (yield from self._speech(samples, _CAPTION_PRIORITY)):
            call = worker.schedule(
                _CAPTION_PRIORITY, _CAPTION_TIMEOUT_SECONDS, Recogniser.caption, segment, language
            )
            captions.append((yield from _survive(worker, call)) or Caption())
        return join_captions(captions, hints)

    def _speech(self, samples: Samples, priority: int) -> Steps[list[Samples]]:
        worker = self._working[0].worker
        finding = worker.schedule(priority, CALL_SECONDS, Recogniser.find_speech, samples)
        return (yield from _survive(worker, finding)) or []


def _asked_twice(worker: Worker[Recogniser], call: Future[list[Message]]) -> Steps[Any]:
    """A child that is killed just after it has loaded is as innocent as one killed before."""
    try:
        return (yield call)
    except CallLost:
        return (yield worker.call(Recogniser.degraded))


def _survive(worker: Worker[Recogniser], call: Future[_T]) -> Steps[_T | None]:
    """The call's result, or None if it failed: then the worker is reloaded for the next turn."""
    with logged("A recogniser gave no result", GameError):
        result: _T = yield call
        return result
    worker.call(Recogniser.degraded)
    return None
