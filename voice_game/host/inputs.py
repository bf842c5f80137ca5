"""Answers that do not come by voice: keys, typed lines and touches, in one queue."""

import queue
import time
from dataclasses import dataclass
from typing import Literal

_MOST_WAITING = 100


@dataclass(frozen=True)
class Press:
    """`key` is any switch, `next` the first of two, `option` a touch and `end` closed input."""

    kind: Literal["key", "next", "digit", "line", "option", "end"]
    value: str = ""
    question: int | None = None  # The question that a page was showing.


class Inputs:
    def __init__(self) -> None:
        self.muted = False
        self.interrupted = False  # Ctrl-C, or a request to terminate.
        # With no microphone, lines typed or piped ahead wait for their questions.
        self.type_ahead = False
        self._queue: queue.SimpleQueue[Press] = queue.SimpleQueue()

    def put(self, press: Press) -> None:
        """Safe from any thread."""
        self._queue.put(press)

    def await_room(self) -> None:
        """Hold back a reader whose input is endless, such as a pipe from `yes`."""
        while self._queue.qsize() > _MOST_WAITING:
            time.sleep(0.1)

    def take(self, question: int | None) -> Press | None:
        """The next press, skipping those meant for another question."""
        while not self._queue.empty():
            press = self._queue.get()
            if press.question in (None, question):
                return press
        return None

    def drop_early_presses(self) -> None:
        """A key pressed before a question began is no answer to it."""
        while not self.type_ahead and not self._queue.empty():
            if (press := self._queue.get()).kind == "end":
                self._queue.put(press)
                return
