"""Changes the shelf's folders so that a crash at any moment loses nothing.

Readers need no lock: every change is a rename, made after what it points to is safe.
"""

import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from voice_game.durable import PARTIAL, make_private_folder, sync_folder, write_durably
from voice_game.errors import GameError
from voice_game.stories import manifest, names
from voice_game.stories.story import Story

LOCK_SECONDS = 5


class Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # A story arrives and leaves through here, so that nobody sees half of one.
        self._doorway = folder / ".moving"
        # A suspended copy may hold the lock for hours; a child should wait for it only once.
        self._stuck = False

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Every other method is called inside this."""
        from filelock import FileLock, Timeout

        try:
            make_private_folder(self.folder)
            lock = FileLock(self.folder / ".lock", mode=0o600)
            with lock.acquire(timeout=0 if self._stuck else LOCK_SECONDS, poll_interval=0.002):
                self._stuck = False
                if self._doorway.exists():  # Left by a crash.
                    shutil.rmtree(self._doorway)
                yield
        except Timeout as error:
            self._stuck = True
            raise GameError(
                f"Another voice-game is holding the shelf {self.folder}; close it and try again."
            ) from error
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            cure = "free some space on that disk" if full else "make that folder writable"
            raise GameError(
                f"Stories cannot be saved in {self.folder} ({error.strerror}); {cure}."
            ) from error

    def create(self, story: Story, sounds: Mapping[str, bytes]) -> None:
        try:
            for file, data in sounds.items():
                write_durably(self._doorway / file, data)
            manifest.write(self._doorway, story)
            os.rename(self._doorway, self.folder / story.id)
        finally:
            shutil.rmtree(self._doorway, ignore_errors=True)
        sync_folder(self.folder)

    def extend(self, story: Story, sounds: Mapping[str, bytes], index: int) -> None:
        folder = self.folder / story.id
        try:
            for file, data in sounds.items():
                write_durably(folder / file, data)
            manifest.write(folder, story)
        finally:
            # What story.json now names stays: the new take, or after a failure the old one.
            if saved := manifest.read(str(folder), story.id):
                with suppress(OSError):
                    self.erase_unused(saved, index)

    def erase_unused(self, story: Story, index: int) -> None:
        """Erase the other takes of one sentence, and whatever a crash left half-written."""
        folder = self.folder / story.id
        used = story.files
        for file in os.listdir(folder):
            take = names.take_of(file)
            if file.endswith(PARTIAL) or (take and take.sentence == index and file not in used):
                (folder / file).unlink()
        sync_folder(folder)

    def remove(self, story: Story) -> None:
        os.rename(self.folder / story.id, self._doorway)
        shutil.rmtree(self._doorway)
        sync_folder(self.folder)
