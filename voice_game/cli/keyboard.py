"""Turns standard input into presses: single keys at a terminal, otherwise whole lines."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from voice_game.host.inputs import Inputs, Press

_NEXT_KEYS = (" ", "\t", "\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB")
_LONGEST_LINE = 2_000


@contextmanager
def reading_keyboard(inputs: Inputs, *, typing: bool, end_stops: bool) -> Iterator[None]:
    """`typing` wants whole lines even at a terminal; `end_stops` ends the game with the input."""
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    if typing or not at_terminal:
        _in_background(lambda: _read_lines(inputs, end_stops))
        yield
    elif sys.platform == "win32":
        import msvcrt

        _in_background(lambda: _read_keys(inputs, msvcrt.getwch))
        yield
    else:
        import termios
        import tty

        before = termios.tcgetattr(0)
        tty.setcbreak(0)
        _in_background(lambda: _read_keys(inputs, lambda: os.read(0, 8).decode(errors="replace")))
        try:
            yield
        finally:
            with suppress(termios.error):
                termios.tcsetattr(0, termios.TCSAFLUSH, before)


def _in_background(job: Callable[[], None]) -> None:
    threading.Thread(target=job, daemon=True).start()


def _read_keys(inputs: Inputs, next_key: Callable[[], str]) -> None:
    with suppress(OSError):
        while key := next_key():
            if key == "\x03":  # Windows hands Ctrl-C over as a key.
                inputs.interrupted = True
            elif key.isdigit():
                inputs.put(Press("digit", key))
            else:
                inputs.put(Press("next" if key in _NEXT_KEYS else "key"))


def _read_lines(inputs: Inputs, end_stops: bool) -> None:
    # Unbuffered, since a thread that is blocked in sys.stdin can crash the interpreter's exit.
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stream:
        while line := stream.readline(_LONGEST_LINE):
            text = line.decode("utf-8-sig", errors="replace")
            inputs.put(Press("line", text.rstrip("\r\n")))
            inputs.await_room()
    if end_stops:
        inputs.put(Press("end"))
