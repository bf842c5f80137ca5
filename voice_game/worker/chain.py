"""Runs a series of worker calls, each chosen by the last one's result, as one future."""

from collections.abc import Generator
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import suppress
from typing import Any, TypeVar

from voice_game.errors import GameError
from voice_game.messages import Message

T = TypeVar("T")
Steps = Generator[Future[Any], Any, T]


def chain(steps: Steps[T]) -> Future[T]:
    """`steps` yields futures and is sent their results. Cancelling drops the remaining steps."""
    outcome: Future[T] = Future()

    def advance(finished: Future[Any] | None) -> None:
        if outcome.cancelled():
            return
        with suppress(InvalidStateError):  # Another thread may have cancelled it meanwhile.
            try:
                step = _resume(steps, finished)
            except StopIteration as stop:
                outcome.set_result(stop.value)
            except Exception as error:  # A callback's error would be lost, and the caller hang.
                outcome.set_exception(error)
            else:
                outcome.add_done_callback(lambda _: step.cancel())
                step.add_done_callback(advance)

    advance(None)
    return outcome


def _resume(steps: Steps[T], finished: Future[Any] | None) -> Future[Any]:
    try:
        result = finished.result() if finished else None
    except CancelledError:
        return steps.throw(GameError(Message("worker.stopped")))
    except GameError as error:
        return steps.throw(error)
    return steps.send(result)
