"""Answers that do not come by voice: keys, typed lines and touches, in order."""

import itertools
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
    def __init__(self, *, has_microphone: bool = True, type_ahead: bool = False) -> None:
        self.has_microphone = has_microphone
        # With no microphone, lines typed or piped ahead wait for their questions.
        self.type_ahead = type_ahead
        self._ids = itertools.count(1)
        self.muted = self.interrupted = False
        self._keys: queue.SimpleQueue[Press] = queue.SimpleQueue()
        self._touches: queue.SimpleQueue[Press] = queue.SimpleQueue()

    def new_question(self) -> int:
        """Its id, which a touch for it must carry."""
        return next(self._ids)

    def mute(self, muted: bool) -> None:
        self.muted = muted

    def interrupt(self) -> None:
        """This is called for Ctrl-C, or for a request to terminate."""
        self.interrupted = True

    def put(self, press: Press) -> None:
        """Any thread may call this."""
        (self._keys if press.question is None else self._touches).put(press)

    def await_room(self) -> None:
        """Hold back a reader whose input is endless, such as a pipe from `yes`."""
        while self._keys.qsize() > _MOST_WAITING:
            time.sleep(0.1)

    def take(self, question: int | None, *, keys: bool = True) -> Press | None:
        """The next press. Touches that were meant for another question are dropped."""
        while not self._touches.empty():
            if (press := self._touches.get()).question == question:
                return press
        return self._keys.get() if keys and not self._keys.empty() else None

    def drop_early_presses(self) -> None:
        """A key pressed before a question began is no answer to it."""
        while not self.type_ahead and not self._keys.empty():
            if (press := self._keys.get()).kind == "end":
                self._keys.put(press)
                return
