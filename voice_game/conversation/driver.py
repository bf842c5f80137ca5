"""Drives an evening's generator one passage at a time, and looks ahead on copies of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from voice_game.conversation.addressing import addressed
from voice_game.conversation.context import EveningSetup, TurnContext
from voice_game.conversation.evening import Evening
from voice_game.conversation.menu import run_evening
from voice_game.conversation.steps import Checkpoint, Flow, Reply, Request, Statement, Step


@dataclass(frozen=True)
class Passage:
    """Steps that need no reply, then the one that does."""

    steps: tuple[Statement, ...]
    request: Request


class Conversation:
    def __init__(self, setup: EveningSetup, evening: Evening[Any]) -> None:
        self._setup = setup
        self._flow: Flow[None] | None = None  # Started by the first `advance`.
        self._checkpoint = Checkpoint(evening, None)
        # These are the replies since the last checkpoint.
        self._replies: tuple[Reply | None, ...] = ()

    def advance(self, reply: Reply | None = None) -> Passage:
        """Answer the last request (with None at the start) and return what follows."""
        steps: list[Statement] = []
        flow = self._flow = self._flow or self._caught_up(starting=reply is None)
        self._replies += (reply,)
        step = flow.send(reply)
        while not isinstance(step, Request):
            if isinstance(step, Checkpoint):
                self._checkpoint, self._replies = step, ()
            steps.append(step)
            step = next(flow)
        return Passage(tuple(steps), step)

    def copy(self) -> "Conversation":
        """One that can be answered otherwise. It costs nothing until it is."""
        twin = Conversation(self._setup, self._checkpoint.evening)
        twin._checkpoint, twin._replies = self._checkpoint, self._replies
        return twin

    def imagine(self, reply: Reply) -> Iterator[Step]:
        """Yield, lazily, what would follow this reply. The real evening is untouched."""
        flow = self._caught_up()
        step = flow.send(reply)
        while not isinstance(step, Request):
            yield step
            step = next(flow)
        yield step

    def _caught_up(self, *, starting: bool = False) -> Flow[None]:
        """A new generator, replayed from the checkpoint to the request that is open."""
        checkpoint = self._checkpoint
        flow = run_evening(TurnContext(self._setup, checkpoint.evening, checkpoint.undo))
        if any(child.language for child in self._setup.children):
            flow = addressed(flow)
        for earlier in () if starting else (None, *self._replies):
            step = flow.send(earlier)
            while not isinstance(step, Request):
                step = next(flow)
        return flow
