"""Turns standard input into presses: single keys at a terminal, otherwise whole lines."""

import os
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from voice_game.events import EventReader, Notice
from voice_game.host.inputs import Inputs, Press
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.stories.shelf import LONGEST_CAPTION

_NEXT_KEYS = (" ", "\t", "\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "\xe0M", "\xe0P", "\0M", "\0P")
_WINDOWS_PREFIXES = ("\xe0", "\0")
_SECOND_HALF_SECONDS = 0.05
# Each of these keys would freeze, suspend or kill the game. Ctrl-C stays, and saves it.
_DISABLED_KEYS = ("VSTOP", "VSUSP", "VDSUSP", "VQUIT", "VDISCARD")


@contextmanager
def reading_keyboard(
    inputs: Inputs, emit: EventReader, *, typing: bool, end_stops: bool
) -> Iterator[None]:
    """`typing` wants whole lines even at a terminal; `end_stops` ends the game with the input."""
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    with _harmless_keys(by_line=typing) if at_terminal else nullcontext():
        if typing or not at_terminal:
            _in_background(lambda: _read_lines(inputs, emit, end_stops))
        elif sys.platform == "win32":
            import msvcrt

            _in_background(lambda: _read_keys(inputs, _whole_keys(msvcrt.getwch)))
        else:
            _in_background(
                lambda: _read_keys(inputs, lambda: os.read(0, 8).decode(errors="replace"))
            )
        yield


@contextmanager
def _harmless_keys(*, by_line: bool) -> Iterator[None]:
    if sys.platform == "win32":
        yield
    else:
        import termios

        before, wanted = termios.tcgetattr(0), termios.tcgetattr(0)
        input_flags, _, _, local_flags, _, _, keys = wanted
        wanted[0] = input_flags & ~termios.IXON
        for name in filter(lambda name: hasattr(termios, name), _DISABLED_KEYS):
            keys[getattr(termios, name)] = os.fpathconf(0, "PC_VDISABLE")
        if not by_line:
            wanted[3] = local_flags & ~(termios.ECHO | termios.ICANON)
            keys[termios.VMIN], keys[termios.VTIME] = 1, 0
        termios.tcsetattr(0, termios.TCSANOW, wanted)  # Any other mode waits for the screen.
        try:
            yield
        finally:
            with logged("The terminal was not put back", termios.error):
                termios.tcflush(0, termios.TCIFLUSH)
                termios.tcsetattr(0, termios.TCSANOW, before)


def _in_background(job: Callable[[], None]) -> None:
    threading.Thread(target=job, daemon=True).start()


def _whole_keys(next_character: Callable[[], str]) -> Callable[[], str]:
    """Windows gives an arrow in two halves. The first is also a French keyboard's à, alone."""
    characters: queue.SimpleQueue[str] = queue.SimpleQueue()

    def read() -> None:
        while True:
            characters.put(character := next_character())
            if not character:
                return

    def next_key() -> str:
        key = characters.get()
        with suppress(queue.Empty):
            key += characters.get(timeout=_SECOND_HALF_SECONDS) if key in _WINDOWS_PREFIXES else ""
        return key

    _in_background(read)
    return next_key


def _read_keys(inputs: Inputs, next_key: Callable[[], str]) -> None:
    with logged("The keyboard cannot be read", OSError):
        while key := next_key():
            if key == "\x03":  # Windows hands Ctrl-C over as a key.
                inputs.interrupt()
            elif key.isdigit():
                inputs.put(Press("digit", key))
            else:
                inputs.put(Press("next" if key in _NEXT_KEYS else "key"))


def _read_lines(inputs: Inputs, emit: EventReader, end_stops: bool) -> None:
    # Not sys.stdin, since a thread that is blocked in it can crash the interpreter's exit.
    with (
        logged("Standard input cannot be read", OSError),
        open(0, encoding="utf-8-sig", errors="replace", closefd=False) as stream,
    ):
        while line := stream.readline(LONGEST_CAPTION + 1):
            text = line.rstrip("\n")
            inputs.put(Press("line", text[:LONGEST_CAPTION]))
            if len(text) > LONGEST_CAPTION:
                emit(Notice(Message("cli.line_cut", most=LONGEST_CAPTION)))
                while line and not line.endswith("\n"):
                    line = stream.readline(LONGEST_CAPTION)
            inputs.await_room()
    if end_stops:
        inputs.put(Press("end"))
