"""Typed calls to an object that may live in another process."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import Concatenate, Generic, ParamSpec, TypeVar

from voice_game.errors import GameError
from voice_game.messages import Message

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")

CALL_SECONDS = 30.0


class WorkerError(GameError):
    """The child crashed, hung or raised. The next call gets a fresh child if it needs one."""


class CallLost(WorkerError):
    """The child ended or hung during this call."""


class LoadError(WorkerError):
    """The object itself could not be built, as when its model is damaged."""


class Worker(ABC, Generic[T]):
    """A call names a method of `T`, as in `call(Voice.render, text, speed)`."""

    def call(
        self, method: Callable[Concatenate[T, P], R], /, *arguments: P.args, **named: P.kwargs
    ) -> Future[R]:
        return self.schedule(0, CALL_SECONDS, method, *arguments, **named)

    @abstractmethod
    def schedule(
        self,
        priority: float,
        timeout: float,
        method: Callable[Concatenate[T, P], R],
        /,
        *arguments: P.args,
        **named: P.kwargs,
    ) -> Future[R]:
        """The lowest priority goes first. A call that has not begun can be cancelled."""

    @abstractmethod
    def close(self) -> None: ...


class InlineWorker(Worker[T]):
    """Calls an object in this process, at once. It must neither take time nor crash."""

    def __init__(self, name: str, served: T) -> None:
        self._name = name
        self._served = served

    def schedule(
        self,
        priority: float,
        timeout: float,
        method: Callable[Concatenate[T, P], R],
        /,
        *arguments: P.args,
        **named: P.kwargs,
    ) -> Future[R]:
        future: Future[R] = Future()
        try:
            future.set_result(getattr(self._served, method.__name__)(*arguments, **named))
        except GameError as error:
            future.set_exception(error)
        except Exception as error:
            future.set_exception(
                WorkerError(Message("worker.failed", name=self._name, kind=type(error).__name__))
            )
        return future

    def close(self) -> None:
        pass
