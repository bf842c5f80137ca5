"""The recognisers behind one interface. Each runs in a worker, and no call here blocks."""

import itertools
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Phrases, Verdict, Vocabulary
from voice_game.errors import GameError
from voice_game.hearing.captions import join_captions
from voice_game.hearing.examples import Examples, Outline, applying, by_example
from voice_game.hearing.recogniser import Caption, Opinion, Recogniser, SpokenAnswer, damaged
from voice_game.hearing.sentence import LONGEST_SECONDS
from voice_game.log import logged
from voice_game.worker.calls import CALL_SECONDS, CallLost, LoadError, Worker
from voice_game.worker.chain import Steps, chain
from voice_game.worker.engine import RunningEngine

__all__ = ["Caption", "Ears"]

_ANSWER, _CAPTION = 0, 1  # Priorities.
_CAPTION_SECONDS = 120.0
_LONGEST_JUDGED = 8 * HEARING_RATE


class Ears:
    """The first recogniser decides and writes captions. The others can only second it."""

    def __init__(self, recognisers: Sequence[RunningEngine[Recogniser]]) -> None:
        if not recognisers:
            raise GameError("No speech model is installed; run `voice-game setup` to fetch one.")
        self.notices: list[str] = []  # For the adult: what hearing is doing without.
        self._started = tuple(recognisers)
        self._working = self._started
        self._turns = itertools.count()

    def warm_up(self) -> Future[None]:
        """Fails only if no recogniser loads. One that does not is left out, with a notice."""
        return chain(self._warm_up())

    def caption(self, samples: Samples, language: str, hints: Phrases) -> Future[Caption]:
        """Empty for silence, noise, guesswork or a rude word, and if the recogniser fails."""
        return chain(self._caption(samples, language, hints))

    def judge(self, samples: Samples, vocabulary: Vocabulary) -> Future[Verdict]:
        """The answer that is the whole of this recording, if there is one."""
        return chain(self._judge(samples, vocabulary))

    def outline(self, speech: Samples) -> Future[Outline]:
        return chain(self._outline(speech))

    def close(self) -> None:
        for recogniser in self._started:
            recogniser.worker.close()

    def new_turn(self, vocabulary: Vocabulary) -> int:
        """A number for `follow` and `consider`. Recognisers get ready while the child thinks."""
        for recogniser in self._working:
            recogniser.worker.call(Recogniser.prepare, vocabulary)
            chain(self._ask_for_notices(recogniser.worker))
        return next(self._turns)

    def follow(self, turn: int, samples: Samples, vocabulary: Vocabulary) -> Future[bool] | None:
        """Pass on more of an answer in progress. The result is whether one has been heard yet."""
        calls = [
            recogniser.worker.call(Recogniser.follow, turn, samples, vocabulary)
            for recogniser in self._working
            if recogniser.kind.follows
        ]
        return calls[0] if calls else None

    def consider(
        self, turn: int, speech: Samples, vocabulary: Vocabulary, *, hasty: bool, examples: Examples
    ) -> Future[Opinion]:
        """The opinion of a turn's `speech` so far, all of which `follow` has been given.

        When `hasty`, a first look that finds nothing at all is the last.
        """
        return chain(self._consider(SpokenAnswer(turn, speech, vocabulary), examples, hasty=hasty))

    def reconsider(self, answer: SpokenAnswer) -> Future[Opinion]:
        """The opinion of an answer that was considered already, now with wider margins."""
        return chain(self._looks(answer, hasty=False))

    def _warm_up(self) -> Steps[None]:
        loading = [(each, each.worker.call(Recogniser.degraded)) for each in self._working]
        loaded, failures = [], []
        for recogniser, call in loading:
            try:
                self._note((yield from _asked_twice(recogniser.worker, call)))
                loaded.append(recogniser)
            except LoadError:
                failures.append(str(damaged(" or ".join(map(str, recogniser.setup.folders)))))
            except GameError as error:
                failures.append(str(error))
        if not loaded:
            raise GameError(failures[0])
        self._working = tuple(loaded)
        self._note([f"{each} The {loaded[0].kind.title} carries on." for each in failures])

    def _ask_for_notices(self, worker: Worker[Recogniser]) -> Steps[None]:
        self._note((yield worker.call(Recogniser.degraded)))

    def _note(self, sentences: Sequence[str]) -> None:
        self.notices += [sentence for sentence in sentences if sentence not in self.notices]

    def _consider(self, answer: SpokenAnswer, examples: Examples, *, hasty: bool) -> Steps[Opinion]:
        others = [recogniser.worker for recogniser in self._working[1:]]
        seconding = [(other, other.call(Recogniser.consider, answer, None)) for other in others]
        opinion = yield from self._looks(answer, hasty=hasty)
        if examples := applying(examples, answer.vocabulary):
            outline = yield from self._outline(answer.speech)
            taught = by_example(outline, examples, answer.vocabulary, opinion)
            if taught and opinion.verdict != Verdict(taught, "sure"):
                return Opinion(Verdict(taught, "sure"))
        for other, call in seconding:
            if opinion.verdict.certainty == "none":
                opinion = opinion.seconded_by((yield from _survive(other, call)) or Opinion())
        return opinion

    def _looks(self, answer: SpokenAnswer, *, hasty: bool) -> Steps[Opinion]:
        worker, opinion = self._working[0].worker, Opinion()
        while True:  # A call for each look, so that the next is dropped if the child goes on.
            looking = worker.call(Recogniser.consider, answer, opinion.progress)
            opinion = (yield from _survive(worker, looking)) or Opinion()
            if opinion.progress is None or opinion.clear or (hasty and opinion.favourite is None):
                return opinion

    def _outline(self, speech: Samples) -> Steps[Outline]:
        worker = self._working[0].worker
        return (yield from _survive(worker, worker.call(Recogniser.outline, speech))) or b""

    def _judge(self, samples: Samples, vocabulary: Vocabulary) -> Steps[Verdict]:
        parts = yield from self._speech(samples, _ANSWER)
        if len(parts) != 1 or len(parts[0]) > _LONGEST_JUDGED:
            return Verdict()
        turn = self.new_turn(vocabulary)
        self.follow(turn, parts[0], vocabulary)
        answer = SpokenAnswer(turn, parts[0], vocabulary, whole=True)
        return (yield from self._consider(answer, {}, hasty=False)).verdict

    def _caption(self, samples: Samples, language: str, hints: Phrases) -> Steps[Caption]:
        if len(samples) > (LONGEST_SECONDS + 5) * HEARING_RATE:
            raise GameError(
                f"A caption takes at most {LONGEST_SECONDS:.0f} seconds of sound; "
                "cut the recording into shorter ones."
            )
        worker, captions = self._working[0].worker, []
        for part in (yield from self._speech(samples, _CAPTION)):
            call = worker.schedule(_CAPTION, _CAPTION_SECONDS, Recogniser.caption, part, language)
            captions.append((yield from _survive(worker, call)) or Caption())
        return join_captions(captions, hints)

    def _speech(self, samples: Samples, priority: int) -> Steps[list[Samples]]:
        worker = self._working[0].worker
        finding = worker.schedule(priority, CALL_SECONDS, Recogniser.find_speech, samples)
        return (yield from _survive(worker, finding)) or []


def _asked_twice(worker: Worker[Recogniser], call: Future[list[str]]) -> Steps[Any]:
    """A child that is killed just after it has loaded is as innocent as one killed before."""
    try:
        return (yield call)
    except CallLost:
        return (yield worker.call(Recogniser.degraded))


def _survive(worker: Worker[Recogniser], call: Future[Any]) -> Steps[Any]:
    """The call's result, or None if it failed: then the worker is reloaded for the next turn."""
    with logged("A recogniser gave no result", GameError):
        return (yield call)
    worker.call(Recogniser.degraded)
    return None
