"""The one stream of events that the terminal, the page and the trace all read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Event:
    t: float
    name: str
    fields: Mapping[str, Any]
    # For screens only, such as a child's words. It overrides `fields` there and is never traced.
    shown: Mapping[str, Any] = field(default_factory=dict)

    @property
    def on_screen(self) -> dict[str, Any]:
        return {**self.fields, **self.shown}


class Events:
    """Readers run on the game's thread, so none may wait for anything."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.readers: list[Callable[[Event], None]] = []

    def emit(self, name: str, /, shown: Mapping[str, Any] | None = None, **fields: Any) -> None:
        event = Event(round(self._clock(), 3), name, fields, shown or {})
        for reader in self.readers:
            reader(event)

    def notice(self, sentence: str) -> None:
        """Tell the adult something, in writing only."""
        self.emit("notice", text=sentence)
