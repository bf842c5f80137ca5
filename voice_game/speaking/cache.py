"""Rendered sentences on disk. A cache that cannot be read or written is only slower."""

import hashlib
import os
import shutil
from collections.abc import Collection
from pathlib import Path

from voice_game.audio.files import read_flac, write_sound
from voice_game.audio.samples import Clip
from voice_game.errors import GameError
from voice_game.languages.wording import Words
from voice_game.log import logged
from voice_game.speaking.respelling import any_of

MOST_BYTES = 300_000_000


class SpeechCache:
    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder = folder
        self._most_bytes = most_bytes

    def get(self, key: object) -> Clip | None:
        path = self._path(key)
        with logged("Cached speech cannot be read", OSError, GameError):
            if path.exists():
                clip = read_flac(path)
                with logged("Cached speech cannot be marked as used", OSError):
                    os.utime(path)
                return clip
        return None

    def has(self, key: object) -> bool:
        return os.path.exists(self._path(key))

    def put(self, key: object, clip: Clip) -> None:
        with logged("Speech cannot be cached", GameError):
            write_sound(self._path(key), clip)

    def trim(self) -> None:
        """Drop the sentences heard longest ago until the cache fits."""
        if not self._folder.is_dir():
            return
        with logged("The speech cache cannot be trimmed", OSError):
            files = [(entry.stat(), entry.path) for entry in os.scandir(self._folder)]
            excess = sum(stat.st_size for stat, _ in files) - self._most_bytes
            for stat, path in sorted(files, key=lambda file: file[0].st_mtime):
                if excess <= 0:
                    break
                os.unlink(path)
                excess -= stat.st_size

    def _path(self, key: object) -> Path:
        return self._folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.flac"


class FamilySpeech(SpeechCache):
    """Sentences that name a child or a family's own tile, kept privately in their home folder."""

    def __init__(self, root: Path, words: Collection[str], source: object) -> None:
        """`source` is all that the words come from."""
        # Speech is cached by the sentence, and "Jo. Bo" is two.
        pieces = (piece for each in words for piece in Words(each).sentences)
        self.words = any_of((*words, *pieces))
        digest = hashlib.sha256(repr(source).encode(errors="replace")).hexdigest()
        super().__init__(root / digest[:16], MOST_BYTES // 3)

    def erase_outdated(self) -> None:
        """What was kept for another set of names may hold one that has since been removed."""
        with logged("Speech with old names was not erased", OSError):
            for folder in self._folder.parent.glob("*"):
                if folder != self._folder:
                    shutil.rmtree(folder)
