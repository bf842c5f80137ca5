"""A small rotating log, for diagnosing a fault in a family's home.

It never holds a child's words or name. An error's own message may quote either, as may a path in
the home folder, so only an error's type and the lines that it came through are written.
"""

import logging
import os
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

_LARGEST_BYTES = 250_000  # This limits the log, and the one older log that is kept.
_log = logging.getLogger("voice_game")
_log.addHandler(logging.NullHandler())


class _PrivateFile(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            Path(self.baseFilename).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError:
            return
        super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk has its own message, and the log has nowhere to say that it failed."""


def start_log() -> None:
    """The file is made when there is first something to write."""
    from voice_game import folders  # Late, since the launcher has only the standard library.

    handler = _PrivateFile(folders.log_file(), "a", _LARGEST_BYTES, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    _log.handlers = [handler]
    _log.setLevel(logging.INFO)
    _log.propagate = False


def described(error: BaseException) -> str:
    """The error's type, the system's reason and where it was raised, then those of its cause."""
    code = error.errno if isinstance(error, OSError) else None
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    places = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    text = f"{type(error).__name__}{f' ({os.strerror(code)})' if code else ''} at {places}"
    return f"{text}, from {described(error.__cause__)}" if error.__cause__ else text


class logged:
    """`contextlib.suppress` for a fault: the game carries on, and the log says what failed.

    `failure` is a fixed phrase of ours. Plain `suppress` is for what is no fault at all.
    """

    def __init__(self, failure: str, *kinds: type[BaseException]) -> None:
        self._failure = failure
        self._kinds = kinds

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> bool:
        if error is None or not isinstance(error, self._kinds):
            return False
        _log.warning("%s: %s", self._failure, described(error))
        return True
