"""Writes to the terminal from a thread of its own, so that a blocked one never stalls the game."""

import queue
import sys
import threading
from contextlib import suppress
from typing import TextIO

from voice_game.log import logged

_MOST_WAITING = 10_000  # This many lines are hours of play. Any more are not shown.
_STUCK_SECONDS = 5.0


class ScreenWriter:
    def __init__(self) -> None:
        self._lines: queue.Queue[tuple[TextIO, str] | None] = queue.Queue()
        self._thread = threading.Thread(target=self._run, name="screen", daemon=True)
        self._thread.start()

    def write(self, text: str, *, for_adult: bool = False) -> None:
        stream = sys.stderr if for_adult else sys.stdout
        if stream is not None and self._lines.qsize() < _MOST_WAITING:
            self._lines.put((stream, text))

    def close(self) -> None:
        """Waits for as long as the lines are being taken."""
        self._lines.put(None)
        waiting = None
        while self._thread.is_alive() and waiting != (waiting := self._lines.qsize()):
            self._thread.join(_STUCK_SECONDS)

    def _run(self) -> None:
        with logged("The terminal cannot be written to", OSError, ValueError):
            for stream, text in iter(self._lines.get, None):
                # Not through `stream`: blocked in there, this thread would abort Python's exit.
                with (
                    suppress(BrokenPipeError),  # The game needs no screen.
                    open(
                        stream.fileno(),
                        "w",
                        encoding=stream.encoding,
                        errors="replace",
                        closefd=False,
                    ) as screen,
                ):
                    screen.write(text)
