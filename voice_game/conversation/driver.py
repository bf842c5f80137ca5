"""Drives an evening's generator one passage at a time, and looks ahead on copies of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from voice_game.conversation.context import EveningSetup, TurnContext
from voice_game.conversation.evening import Evening
from voice_game.conversation.menu import run_evening
from voice_game.conversation.steps import Checkpoint, Reply, Request, Statement, Step


@dataclass(frozen=True)
class Passage:
    """Steps that need no reply, then the one that does."""

    steps: tuple[Statement, ...]
    request: Request


class Conversation:
    def __init__(self, setup: EveningSetup, evening: Evening[Any]) -> None:
        self._setup = setup
        self._flow = run_evening(TurnContext(setup, evening))
        self._checkpoint = Checkpoint(evening, None)
        self._replies: list[Reply | None] = []  # Since the checkpoint.

    def advance(self, reply: Reply | None = None) -> Passage:
        """Answer the last request (with None at the start) and return what follows."""
        self._replies.append(reply)
        steps: list[Statement] = []
        step = self._flow.send(reply)
        while not isinstance(step, Request):
            if isinstance(step, Checkpoint):
                self._checkpoint, self._replies = step, []
            steps.append(step)
            step = next(self._flow)
        return Passage(tuple(steps), step)

    def foresee(self, reply: Reply) -> Iterator[Step]:
        """Yield, lazily, what would follow this reply. The real evening is untouched."""
        flow = run_evening(
            TurnContext(self._setup, self._checkpoint.evening, self._checkpoint.undo)
        )
        step = next(flow)
        for earlier in (*self._replies, reply):
            while not isinstance(step, Request):
                step = next(flow)
            step = flow.send(earlier)
        while not isinstance(step, Request):
            yield step
            step = next(flow)
        yield step
