"""What the page shows, folded from the game's events."""

import threading
from collections.abc import Callable
from typing import Any

from voice_game.events import Event
from voice_game.host.inputs import Inputs

_LINES_KEPT = 12


class PageState:
    """Holds only the newest state, so a slow page skips ahead and nothing queues up for it."""

    def __init__(self, inputs: Inputs | None) -> None:
        self.inputs = inputs  # None when the shelf is open with no game.
        self.closed = False
        self.watchers: set[Callable[[], None]] = set()
        self.sounded = threading.Event()
        self._numbered = 0
        self._state: dict[str, Any] = {
            "view": {"game": "menu"},
            "question": None,
            "listening": False,
            "level": 0,
            "lines": [],
            "notice": None,
            "ended": inputs is None,
        }

    @property
    def state(self) -> dict[str, Any]:
        state, inputs = self._state, self.inputs
        microphone = bool(inputs and inputs.has_microphone and not state["ended"])
        return {**state, "microphone": microphone, "muted": bool(inputs and inputs.muted)}

    def read(self, event: Event) -> None:
        if changes := self._changes(event.name, event.on_screen):
            # Replaced whole, so that the server's thread needs no lock to read it.
            self._state = {**self._state, **changes}
            self.wake()

    def close(self) -> None:
        self.closed = True
        self.sounded.set()
        self.wake()

    def wake(self) -> None:
        for watcher in tuple(self.watchers):
            watcher()

    def _changes(self, name: str, data: dict[str, Any]) -> dict[str, Any]:
        closed = {"question": None, "listening": False, "level": 0}
        match name:
            case "view":
                return {"view": data}
            case "question" if data.get("id") is not None:
                return {**closed, "question": data}
            case "question" | "heard":
                return closed
            case "end":
                return {**closed, "ended": True}
            case "listen":
                return {"listening": True}
            case "level" if data.get("level") != self._state["level"]:
                return {"level": data.get("level")}
            case "notice":
                return {"notice": data.get("text")}
            case "say" | "effect" | "sentence":
                if not self.sounded.is_set():
                    self.sounded.set()
                self._numbered += 1
                line = {**data, "kind": name, "number": self._numbered}
                return {"lines": [*self._state["lines"], line][-_LINES_KEPT:]}
        return {}
