"""Rendered sentences on disk. A cache that cannot be read or written is only slower."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from voice_game.audio.files import read_sound, write_sound
from voice_game.audio.samples import Clip
from voice_game.errors import GameError

MOST_BYTES = 100_000_000


class SpeechCache:
    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder = folder
        self._most_bytes = most_bytes

    def get(self, key: object) -> Clip | None:
        path = self._path(key)
        with suppress(OSError, GameError):
            if path.exists():
                clip = read_sound(path)
                with suppress(OSError):
                    os.utime(path)
                return clip
        return None

    def put(self, key: object, clip: Clip) -> None:
        with suppress(GameError):
            write_sound(self._path(key), clip)

    def trim(self) -> None:
        """Drop the sentences heard longest ago until the cache fits."""
        with suppress(OSError):
            files = [(entry.stat(), entry.path) for entry in os.scandir(self._folder)]
            excess = sum(stat.st_size for stat, _ in files) - self._most_bytes
            for stat, path in sorted(files, key=lambda file: file[0].st_mtime):
                if excess <= 0:
                    break
                os.unlink(path)
                excess -= stat.st_size

    def _path(self, key: object) -> Path:
        return self._folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.flac"
