"""Runs an object in a child process that is replaced when it crashes or hangs."""

import itertools
import logging
import math
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Concatenate

from voice_game import assets
from voice_game.errors import GameError
from voice_game.log import described
from voice_game.messages import Message
from voice_game.worker.calls import CallLost, LoadError, P, R, T, Worker, WorkerError
from voice_game.worker.child import DEBUG_VARIABLE, CallOutcome, send
from voice_game.worker.output import copy_to_log

_START_SECONDS = 120.0
_START_TRIES = 3
# The package's parent goes last on the path, and -P keeps the current folder off it.
_CHILD = "import sys; sys.path.append(sys.argv[1]); import voice_game.worker.child as c; c.serve()"
_CHILD_ENVIRONMENT = {"HF_HUB_OFFLINE": "1", "PYTHONIOENCODING": "utf-8"}
# How a process ends when something else ends it, such as a system that is short of memory.
if sys.platform == "win32":
    _KILLED = (1, signal.SIGTERM)
else:
    _KILLED = (-signal.SIGKILL, -signal.SIGTERM)
# Only Windows has these. A process in a new group does not get its console's Ctrl-C.
_BELOW_NORMAL: int = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
_OWN_GROUP: int = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
_log = logging.getLogger(__name__)


@dataclass(order=True)
class _Call:
    priority: float
    number: int
    request: tuple[str, object, object] = field(compare=False)  # A method's name and arguments.
    timeout: float = field(compare=False)
    future: Future[Any] = field(compare=False)


class _ChildLost(Exception):
    def __init__(self, *, hung: bool, killed: bool) -> None:
        self.hung, self.killed = hung, killed


class ProcessWorker(Worker[T]):
    """Calls methods of `build(*arguments)` in a child, one at a time.

    The child starts with the first call, and is replaced after each of the `single_use` methods.
    """

    def __init__(
        self,
        name: str,
        build: Callable[..., T],
        *arguments: object,
        niceness: int = 0,
        single_use: Collection[Callable[..., object]] = (),
    ) -> None:
        self._name = name
        self._recipe = (build, arguments)
        self._niceness = niceness
        self._single_use = {method.__name__ for method in single_use}
        self._calls: queue.PriorityQueue[_Call] = queue.PriorityQueue()
        self._numbers = itertools.count()
        self._child: subprocess.Popen[bytes] | None = None
        self._copier: threading.Thread | None = None
        self._closed = False
        self._closing = threading.Lock()  # No call is queued, nor child started, after `close`.
        self._thread = threading.Thread(target=self._dispatch, name=name, daemon=True)
        self._thread.start()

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
        request = (method.__name__, arguments, named)
        with self._closing:
            if self._closed:
                future.set_exception(self._closed_error())
            else:
                self._calls.put(_Call(priority, next(self._numbers), request, timeout, future))
        return future

    def close(self) -> None:
        with self._closing:
            self._closed = True
            self._calls.put(_Call(math.inf, next(self._numbers), ("", (), {}), 0, Future()))
            if child := self._child:
                child.kill()
        self._thread.join(5)

    def _closed_error(self) -> WorkerError:
        return WorkerError(Message("worker.closed", name=self._name))

    def _dispatch(self) -> None:
        while (call := self._calls.get()).request[0]:
            if self._closed:
                call.future.cancel()
            if not call.future.set_running_or_notify_cancel():
                continue
            try:
                call.future.set_result(self._perform(call))
            except GameError as error:
                call.future.set_exception(error)
            except Exception as error:
                _log.error("The %s could not be called: %s", self._name, described(error))
                call.future.set_exception(self._failure(type(error).__name__))
                self._discard_child()  # Half a reply may be left in the pipe.
        self._discard_child()

    def _failure(self, kind: object) -> WorkerError:
        """Only the type of the exception: its message may quote a child."""
        return WorkerError(Message("worker.failed", name=self._name, kind=kind))

    def _perform(self, call: _Call) -> object:
        if self._child is None or self._child.poll() is not None:
            self._load()
        try:
            outcome, value = self._exchange(pickle.dumps(call.request), call.timeout)
        except _ChildLost as lost:
            raise CallLost(Message("worker.crashed", name=self._name)) from lost
        if call.request[0] in self._single_use:
            self._discard_child()
        if outcome is CallOutcome.DONE:
            return value
        raise GameError(value) if outcome is CallOutcome.REFUSED else self._failure(value)

    def _load(self) -> None:
        for tries_left in reversed(range(_START_TRIES)):
            self._start_child()
            try:
                message = (self._niceness, pickle.dumps(self._recipe))
                outcome, value = self._exchange(message, _START_SECONDS)
            except _ChildLost as lost:
                if tries_left and not lost.hung:
                    continue
                if lost.hung or lost.killed:
                    what = (
                        Message("worker.slow_to_load")
                        if lost.hung
                        else Message("worker.killed_loading")
                    )
                    raise GameError(
                        Message("worker.short_of_memory", name=self._name, what=what)
                    ) from lost
                raise LoadError(Message("worker.crashed_loading", name=self._name)) from lost
            if outcome is CallOutcome.DONE:
                return
            self._discard_child()
            if outcome is CallOutcome.REFUSED:
                raise GameError(value)
            raise LoadError(Message("worker.not_loaded", name=self._name, kind=value))

    def _start_child(self) -> None:
        self._discard_child()
        with self._closing:
            if self._closed:
                raise self._closed_error()
            try:
                self._child = subprocess.Popen(
                    [sys.executable, "-P", "-c", _CHILD, str(assets.PACKAGE.parent)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=None if os.environ.get(DEBUG_VARIABLE) else subprocess.PIPE,
                    env=os.environ | _CHILD_ENVIRONMENT,
                    # Ctrl-C is for the game, which still needs workers. A session of its own would
                    # get its own share of the processor on Linux, whatever its niceness.
                    process_group=None if sys.platform == "win32" else 0,
                    creationflags=_OWN_GROUP | (_BELOW_NORMAL if self._niceness else 0),
                )
            except OSError as error:
                _log.error("The %s could not start: %s", self._name, described(error))
                raise WorkerError(
                    Message("worker.not_started", name=self._name, error=error)
                ) from error
        if output := self._child.stderr:
            copier = threading.Thread(target=copy_to_log, args=(self._name, output), daemon=True)
            copier.start()
            self._copier = copier

    def _exchange(self, message: object, timeout: float) -> tuple[CallOutcome, Any]:
        child, hung = self._child, threading.Event()
        assert child is not None
        assert child.stdin is not None
        assert child.stdout is not None

        def give_up() -> None:
            hung.set()
            child.kill()

        watchdog = threading.Timer(timeout, give_up)
        watchdog.daemon = True
        watchdog.start()
        try:
            send(child.stdin, message)
            outcome, value = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            # It is given time to exit with its own status before we kill it.
            with suppress(subprocess.TimeoutExpired):
                child.wait(1)
            self._discard_child()
            if not self._closed:
                how = "hung" if hung.is_set() else f"ended with status {child.returncode}"
                _log.warning("The %s %s", self._name, how)
            raise _ChildLost(hung=hung.is_set(), killed=child.returncode in _KILLED) from error
        finally:
            watchdog.cancel()
        return outcome, value

    def _discard_child(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        child.kill()
        child.wait()
        for pipe in filter(None, (child.stdin, child.stdout)):
            with suppress(OSError):  # What was not yet written has no reader.
                pipe.close()
        if self._copier:
            self._copier.join(1)
