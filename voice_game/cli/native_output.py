"""Keeps the sound libraries' own messages off the terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def native_messages_hidden() -> Iterator[None]:
    """ALSA writes many lines for each missing device, and a blocked terminal would stall it."""
    before = sys.stderr
    if (
        os.environ.get("VOICE_GAME_DEBUG")
        or sys.platform == "win32"
        or before is not sys.__stderr__
    ):
        yield
        return
    with open(os.dup(2), "w", 1, errors="replace") as terminal, open(os.devnull, "wb") as nowhere:
        sys.stderr = terminal
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), 2)
            sys.stderr = before
