"""Both recognisers behind one interface. Each runs in a worker, and no call here blocks."""

import itertools
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Phrases, Verdict, Vocabulary
from voice_game.errors import GameError
from voice_game.hearing.captions import Caption, join_captions
from voice_game.hearing.chain import Steps, chain
from voice_game.hearing.decision import LOOK_PLANS, Opinion, decide, with_vosk
from voice_game.hearing.sentence import LONGEST_SECONDS
from voice_game.hearing.vosk_ear import VoskEar
from voice_game.hearing.whisper import damaged
from voice_game.hearing.whisper_ear import WhisperEar
from voice_game.worker import Worker, WorkerError

__all__ = ["Caption", "Ears"]

_ANSWER, _CAPTION = 0, 1  # Priorities.
_LONGEST_JUDGED = 8 * HEARING_RATE


class Ears:
    """`whisper` lists model folders, smallest first. Either recogniser may be left out."""

    def __init__(self, whisper: Sequence[Path], vosk: Path | None) -> None:
        self._whisper = (
            Worker("Whisper recogniser", WhisperEar, tuple(whisper)) if whisper else None
        )
        self._vosk = Worker("Vosk recogniser", VoskEar, vosk) if vosk else None
        self._folders = {self._whisper: " or ".join(map(str, whisper)), self._vosk: str(vosk)}
        self._workers = [worker for worker in (self._whisper, self._vosk) if worker]
        if not self._workers:
            raise GameError("No speech model is installed; run `voice-game setup` to fetch one.")
        self._turns = itertools.count()

    def warm_up(self) -> Future[None]:
        return chain(self._warm_up())

    def caption(self, samples: Samples, language: str, hints: Phrases) -> Future[Caption]:
        """Empty for silence, noise, guesswork or a rude word, and if the recogniser fails."""
        return chain(self._caption(samples, language, hints))

    def judge(self, samples: Samples, vocabulary: Vocabulary) -> Future[Verdict]:
        """The answer that is the whole of this recording, if there is one."""
        return chain(self._judge(samples, vocabulary))

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def new_turn(self, vocabulary: Vocabulary) -> int:
        """A number for `follow` and `consider`. Whisper gets ready while the child thinks."""
        if self._whisper:
            self._whisper.call("prepare", vocabulary)
        return next(self._turns)

    def follow(self, turn: int, samples: Samples, vocabulary: Vocabulary) -> Future[bool] | None:
        """Give Vosk more of an answer in progress. It says whether it has heard one yet."""
        return self._vosk.call("follow", turn, samples, vocabulary) if self._vosk else None

    def consider(
        self, turn: int, speech: Samples, vocabulary: Vocabulary, *, hasty: bool
    ) -> Future[Opinion]:
        """The opinion of a turn's `speech` so far, all of which `follow` has been given.

        When `hasty`, a first look that finds nothing at all is the last.
        """
        return chain(self._consider(turn, speech, vocabulary, whole=False, hasty=hasty))

    def _warm_up(self) -> Steps[None]:
        for worker, loading in [(worker, worker.call("ready")) for worker in self._workers]:
            try:
                yield loading
            except WorkerError as error:
                raise damaged(self._folders[worker]) from error

    def _consider(
        self, turn: int, speech: Samples, vocabulary: Vocabulary, *, whole: bool, hasty: bool
    ) -> Steps[Opinion]:
        concluding = None
        if self._vosk:
            concluding = self._vosk.call("conclude", turn, vocabulary, whole)
        opinion = Opinion()
        if self._whisper:
            looks = []
            for view in LOOK_PLANS:
                looking = self._whisper.call("look", view, speech, vocabulary, whole)
                if (look := (yield from _survive(self._whisper, looking))) is None:
                    return Opinion()
                looks.append(look)
                opinion = decide(looks, vocabulary)
                if opinion.clear or (hasty and opinion.favourite is None):
                    break
        if self._vosk and concluding and opinion.verdict.certainty == "none":
            second = (yield from _survive(self._vosk, concluding)) or Opinion()
            return with_vosk(opinion, second) if self._whisper else second
        return opinion

    def _judge(self, samples: Samples, vocabulary: Vocabulary) -> Steps[Verdict]:
        parts = yield from self._speech(samples, _ANSWER)
        if len(parts) != 1 or len(parts[0]) > _LONGEST_JUDGED:
            return Verdict()
        turn = self.new_turn(vocabulary)
        self.follow(turn, parts[0], vocabulary)
        opinion = yield from self._consider(turn, parts[0], vocabulary, whole=True, hasty=False)
        return opinion.verdict

    def _caption(self, samples: Samples, language: str, hints: Phrases) -> Steps[Caption]:
        if len(samples) > (LONGEST_SECONDS + 5) * HEARING_RATE:
            raise GameError(
                f"A caption takes at most {LONGEST_SECONDS:.0f} seconds of sound; "
                "cut the recording into shorter ones."
            )
        worker, captions = self._workers[0], []
        for part in (yield from self._speech(samples, _CAPTION)):
            writing = worker.call("caption", part, language, priority=_CAPTION, timeout=120)
            captions.append((yield from _survive(worker, writing)) or Caption())
        return join_captions(captions, hints)

    def _speech(self, samples: Samples, priority: int) -> Steps[list[Samples]]:
        finding = self._workers[0].call("speech", samples, priority=priority)
        return (yield from _survive(self._workers[0], finding)) or []


def _survive(worker: Worker, call: Future[Any]) -> Steps[Any]:
    """The call's result, or None if it failed: then the worker is reloaded for the next turn."""
    with suppress(GameError):
        return (yield call)
    worker.call("ready")
    return None
