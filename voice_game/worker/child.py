"""The child's side of a worker, and what of its output may go in the log.

While it loads, a child has been told nothing that a family said or named, so all that it prints
is passed on. After that libraries may print the words that they are given. Their output is then
dropped, and only our own log lines and the traceback of a native crash get through.
"""

import faulthandler
import logging
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import IO

from voice_game.errors import GameError
from voice_game.log import described
from voice_game.worker.memory import return_free_memory

DEBUG_VARIABLE = "VOICE_GAME_DEBUG"
_log = logging.getLogger("voice_game")


class CallOutcome(Enum):
    DONE = auto()  # This comes with the result.
    REFUSED = auto()  # This comes with a GameError's message.
    FAILED = auto()  # This comes with the name of an exception's type.


def send(pipe: IO[bytes], message: object) -> None:
    """Whole or not at all, so a message that cannot be pickled leaves the pipe usable."""
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def serve() -> None:
    """Never returns, as a library's leftover thread would keep a finished child alive."""
    try:
        _serve()
    except (EOFError, BrokenPipeError):  # The game has ended.
        os._exit(0)
    except BaseException as error:
        _log.error("Stopped: %s", described(error))
    os._exit(70)


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Native libraries print, which would corrupt the replies.
    diagnostics = os.fdopen(os.dup(2), "w", encoding="utf-8")
    faulthandler.enable(diagnostics)
    _log.handlers, _log.propagate = [logging.StreamHandler(diagnostics)], False
    niceness, recipe = pickle.load(sys.stdin.buffer)
    if niceness and sys.platform != "win32":
        os.nice(niceness)
    built: list[object] = []

    def build() -> None:
        function, arguments = pickle.loads(recipe)
        built.append(function(*arguments))
        return_free_memory()

    def answer(request: bytes) -> object:
        name, arguments, named = pickle.loads(request)
        return getattr(built[0], name)(*arguments, **named)

    _reply(replies, build, private=False)
    if not os.environ.get(DEBUG_VARIABLE):
        _drop_output()
    while True:
        _reply(replies, partial(answer, pickle.load(sys.stdin.buffer)), private=True)


def _reply(pipe: IO[bytes], work: Callable[[], object], *, private: bool) -> None:
    try:
        send(pipe, (CallOutcome.DONE, work()))
    except Exception as error:
        _log.warning("Failed: %s", described(error))
        if not private or os.environ.get(DEBUG_VARIABLE):
            traceback.print_exc()
        if isinstance(error, GameError):
            send(pipe, (CallOutcome.REFUSED, error.message))
        else:
            send(pipe, (CallOutcome.FAILED, type(error).__name__))


def _drop_output() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
