"""Folders for work in progress that holds a family's words or voices.

Each has a lock that the system frees when its process ends, so what a kill left can be told from
what is in use.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voice_game.durable import make_private_folder
from voice_game.log import logged

_PREFIX = ".voice-game-scratch-"


@contextmanager
def scratch_folder(place: Path, purpose: str) -> Iterator[Path]:
    from filelock import FileLock

    make_private_folder(place)
    folder = place / f"{_PREFIX}{purpose}-{secrets.token_hex(8)}"
    try:
        with FileLock(_lock_of(folder), mode=0o600):
            folder.mkdir(mode=0o700)
            yield folder
    finally:
        _erase(folder)


def scratch_folders(place: Path, purpose: str = "*") -> list[Path]:
    return [path for path in place.glob(f"{_PREFIX}{purpose}-*") if not path.suffix]


def erase_abandoned_scratch(place: Path) -> None:
    with logged("A scratch folder was not erased", OSError):
        for folder in scratch_folders(place):
            from filelock import FileLock

            with suppress(TimeoutError, PermissionError):  # It is in use, or another user's.
                with FileLock(_lock_of(folder), timeout=0, mode=0o600):
                    shutil.rmtree(folder, ignore_errors=True)
                _erase(folder)


def _erase(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):  # On Windows it has gone already.
        _lock_of(folder).unlink()


def _lock_of(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.lock")
