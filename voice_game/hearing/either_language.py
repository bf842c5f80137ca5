"""Listens to one answer in several languages at once."""

from collections.abc import Sequence

from voice_game.audio.samples import Samples
from voice_game.conversation.vocabulary import Verdict
from voice_game.hearing.listener import AnswerListener

_BEST_FIRST = ("sure", "likely", "none")


class EitherLanguage:
    """The first sure verdict is taken. Failing that it is the best, and of equals the first's."""

    def __init__(self, listeners: Sequence[AnswerListener]) -> None:
        self._listeners, self._first = listeners, listeners[0]
        self._verdicts: list[Verdict | None] = [None] * len(listeners)

    @property
    def began(self) -> bool:
        return self._first.began

    @property
    def voiced_seconds(self) -> float:
        return self._first.voiced_seconds

    @property
    def pause(self) -> int:
        return self._first.pause

    def speech(self) -> Samples:
        return self._first.speech()

    def feed(self, frame: Samples, probability: float) -> Verdict | None:
        self._verdicts = [
            verdict or listener.feed(frame, probability)
            for verdict, listener in zip(self._verdicts, self._listeners, strict=True)
        ]
        given = [verdict for verdict in self._verdicts if verdict]
        best = min(given, key=lambda each: _BEST_FIRST.index(each.certainty), default=None)
        is_settled = len(given) == len(self._listeners) or (best and best.certainty == "sure")
        return best if is_settled else None

    def cancel(self) -> None:
        for listener in self._listeners:
            listener.cancel()
