"""Writes events to a file, one JSON object a line."""

import json
import os
from contextlib import suppress
from pathlib import Path

from voice_game.errors import GameError
from voice_game.events import Event

_APPENDING = os.O_WRONLY | os.O_APPEND | os.O_CREAT


class Trace:
    def __init__(self, path: Path) -> None:
        try:
            # Private, since the `table` event holds the page's secret.
            self._file = os.fdopen(os.open(path, _APPENDING, 0o600), "ab", buffering=0)
        except OSError as error:
            raise GameError(
                f"The trace cannot be written to {path} ({error.strerror}); choose another file."
            ) from error

    def __call__(self, event: Event) -> None:
        if event.fields:  # The others are only for screens.
            line = json.dumps({"t": event.t, "event": event.name, **event.fields})
            with suppress(OSError):  # A full disk must not end the children's game.
                self._file.write(f"{line}\n".encode())

    def close(self) -> None:
        self._file.close()
