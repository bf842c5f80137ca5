"""A lock on an open file, for code that cannot use filelock.

Set-up and the icon run before any library is installed. An export locks the very file that it
writes, so that nothing else is put in the family's folder.
"""

import sys
from typing import IO, Any


def try_to_lock(file: IO[Any]) -> bool:
    """False if another process holds it. Closing the file frees it, and so does being killed."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # Some network folders cannot lock, which is no reason not to play.
        return True
    return True
