"""Runs an object in a child process that is replaced when it crashes or hangs."""

import itertools
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from voice_game.errors import GameError

_START_SECONDS = 120.0
# The package's parent goes last on the path, and -P keeps the current folder off it.
_CHILD = "import sys; sys.path.append(sys.argv[1]); from voice_game.worker import serve; serve()"


class WorkerError(GameError):
    """The child crashed, hung or raised. The next call gets a fresh child if it needs one."""


@dataclass(order=True)
class _Call:
    priority: float
    number: int
    method: str = field(compare=False)
    arguments: tuple[Any, ...] = field(compare=False)
    timeout: float = field(compare=False)
    future: Future[Any] = field(compare=False)


class Worker:
    """Calls methods of `build(*arguments)` in a child, one at a time, lowest priority first.

    The child starts with the first call. A call that has not begun can be cancelled.
    `calls_per_child` replaces the child that often, for libraries that only work once.
    """

    def __init__(
        self,
        name: str,
        build: Callable[..., object],
        *arguments: object,
        niceness: int = 0,
        calls_per_child: int | None = None,
    ) -> None:
        self._name = name
        self._recipe = (build, arguments, niceness)
        self._calls_per_child = calls_per_child
        self._served = 0
        self._calls: queue.PriorityQueue[_Call] = queue.PriorityQueue()
        self._numbers = itertools.count()
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._dispatch, name=name, daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.pid if child else None

    def call(
        self, method: str, *arguments: object, priority: float = 0, timeout: float = 30
    ) -> Future[Any]:
        future: Future[Any] = Future()
        if self._closed:
            future.set_exception(WorkerError(f"The {self._name} has been closed."))
        else:
            number = next(self._numbers)
            self._calls.put(_Call(priority, number, method, arguments, timeout, future))
        return future

    def close(self) -> None:
        self._closed = True
        self._calls.put(_Call(float("inf"), next(self._numbers), "", (), 0, Future()))
        if child := self._child:
            child.kill()
        self._thread.join(5)

    def _dispatch(self) -> None:
        while (call := self._calls.get()).method:
            if self._closed:
                call.future.cancel()
            if call.future.set_running_or_notify_cancel():
                try:
                    call.future.set_result(self._perform(call))
                except GameError as error:
                    call.future.set_exception(error)
        self._discard_child()

    def _perform(self, call: _Call) -> object:
        if self._served == self._calls_per_child:
            self._discard_child()
        if self._child is None:
            self._start_child()
        self._served += 1
        return self._exchange((call.method, call.arguments), call.timeout)

    def _start_child(self) -> None:
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-c", _CHILD, str(Path(__file__).resolve().parent.parent)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if os.environ.get("VOICE_GAME_DEBUG") else subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the game, which still needs its workers.
            )
        except OSError as error:
            raise WorkerError(f"The {self._name} could not start: {error}.") from error
        try:
            self._exchange(self._recipe, _START_SECONDS)
        except GameError:
            self._discard_child()
            raise

    def _exchange(self, request: object, timeout: float) -> object:
        child = self._child
        assert child is not None
        assert child.stdin is not None
        assert child.stdout is not None
        watchdog = threading.Timer(timeout, child.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            _send(child.stdin, request)
            outcome, value = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._discard_child()
            raise WorkerError(f"The {self._name} crashed or stopped answering.") from error
        finally:
            watchdog.cancel()
        if outcome == "refused":
            raise GameError(value)
        if outcome == "failed":
            raise WorkerError(f"The {self._name} failed: {value}.")
        return value

    def _discard_child(self) -> None:
        child, self._child, self._served = self._child, None, 0
        if child:
            child.kill()
            with suppress(OSError), child:  # Leaving closes the pipes and reaps the process.
                pass


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _attempt(function: Callable[..., object], arguments: tuple[Any, ...]) -> tuple[str, object]:
    try:
        return "done", function(*arguments)
    except GameError as error:
        return "refused", str(error)
    except Exception as error:
        return "failed", f"{type(error).__name__}: {error}"


def serve() -> None:
    """The child's main loop. It ends when the parent's pipe closes."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Native libraries print, which would corrupt the replies.
    build, arguments, niceness = pickle.load(sys.stdin.buffer)
    if niceness and sys.platform != "win32":
        os.nice(niceness)
    outcome, served = _attempt(build, arguments)
    _send(replies, (outcome, None if outcome == "done" else served))
    with suppress(EOFError, BrokenPipeError):
        while True:
            method, arguments = pickle.load(sys.stdin.buffer)
            _send(replies, _attempt(getattr(served, method), arguments))
