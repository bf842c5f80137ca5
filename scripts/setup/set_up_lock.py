"""Keeps two set-ups from installing into one .venv at once. It runs before filelock is there."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def one_at_a_time(path: Path) -> Iterator[None]:
    """The system frees the lock when its holder ends, so a killed set-up blocks nobody."""
    with path.open("a") as file:
        if not _take(file.fileno()):
            print("Waiting for another set-up in this folder to finish…", file=sys.stderr)
            while not _take(file.fileno()):
                time.sleep(0.2)
        yield


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # Some network folders cannot lock, which is no reason not to play.
        return True
    return True
