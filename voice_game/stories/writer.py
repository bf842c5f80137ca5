"""Changes the shelf's folders so that a crash at any moment loses nothing.

Readers need no lock: every change is a rename, made after what it points to is safe. An earlier
take is erased last. What a killed delete or retake leaves is erased when the shelf is next used.
"""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from voice_game.durable import make_private_folder, sync_folder, write_durably
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of
from voice_game.stories import manifest, names
from voice_game.stories.copies import Erasure, erase_in_folder, erase_in_other_folders
from voice_game.stories.story import Story

LOCK_SECONDS = 5
_OWN_MANIFESTS = (manifest.NAME, manifest.SPARE)


class Writer:
    def __init__(self, folder: Path, notice: Callable[[Message], None] = lambda _: None) -> None:
        self.folder = folder
        self._notice = notice
        # A story arrives and leaves through here, so that nobody sees half of one.
        self._doorway = folder / ".moving"
        # Names the sentence being told again, until no trace of its earlier take is left.
        self._retake_note = folder / ".retake"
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
                self._finish_erasing()
                yield
        except Timeout as error:
            self._stuck = True
            raise GameError(Message("stories.shelf_held", folder=self.folder)) from error
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            cure = Message("stories.free_space") if full else Message("stories.make_writable")
            raise GameError(
                Message("stories.unsaved", folder=self.folder, reason=reason_of(error), cure=cure)
            ) from error

    def tidy(self) -> None:
        """Finish what a killed delete or retake began, unless a writer is at work. No turn."""
        if not (os.path.exists(self._doorway) or os.path.exists(self._retake_note)):
            return
        from filelock import FileLock, Timeout

        try:
            with FileLock(self.folder / ".lock", timeout=0, mode=0o600):
                self._finish_erasing()
        except Timeout:
            return
        except OSError:
            self._name_remains(filter(os.path.exists, [self._doorway]))

    def create(self, story: Story, sounds: Mapping[str, bytes]) -> None:
        try:
            for file, data in sounds.items():
                write_durably(self._doorway / file, data)
            manifest.write(self._doorway, story)
            os.rename(self._doorway, self.folder / story.id)
        finally:
            shutil.rmtree(self._doorway, ignore_errors=True)
        sync_folder(self.folder)

    def extend(self, story: Story, sounds: Mapping[str, bytes], index: int, retake: bool) -> None:
        folder = self.folder / story.id
        try:
            if retake:
                self._retake_note.touch(0o600)
                self._retake_note.write_bytes(os.fsencode(f"{index}/{story.id}"))
            for file, data in sounds.items():
                write_durably(folder / file, data)
            manifest.write(folder, story)
        finally:
            with logged("An earlier take could not be erased", OSError):
                self._erase_other_takes(story.id, index, in_copies=retake)
                self._retake_note.unlink(missing_ok=True)

    def remove_part(self, story: Story, index: int) -> None:
        """story.json changes last, so a killed delete leaves the sentence listed to try again."""
        folder, erasure = self.folder / story.id, Erasure(story.id, {index})
        # Sound first: it is the most private part, and erasing it makes room on a full disk.
        self._name_remains(erase_in_folder(folder, erasure, leave=_OWN_MANIFESTS))
        self._erase_elsewhere(erasure)
        manifest.write_spare(folder, erasure.applied_to(story))
        write_durably(folder / manifest.NAME, manifest.encode(erasure.applied_to(story)))

    def remove(self, story: Story) -> None:
        parts = {names.TITLE, *(each.index for each in story.sentences)}
        self._erase_elsewhere(Erasure(story.id, parts))
        os.rename(self.folder / story.id, self._doorway)
        shutil.rmtree(self._doorway)
        sync_folder(self.folder)
        if names.is_id(story.id):  # What is left of a copy has sentences that the story lacked.
            left = (name for name in os.listdir(self.folder) if names.share_an_id(name, story.id))
            self._name_remains(self.folder / name for name in left)

    def _erase_other_takes(self, story_id: str, index: int, in_copies: bool) -> None:
        """What story.json now names stays: the new take, or after a failure the old one."""
        folder = self.folder / story_id
        if not (saved := manifest.read(str(folder), story_id)):
            return
        erasure = Erasure(story_id, {index}, saved.sentence(index), saved.title_file)
        if not in_copies:
            erase_in_folder(folder, erasure, leave=os.listdir(folder))
            return
        self._name_remains(erase_in_folder(folder, erasure, leave=_OWN_MANIFESTS))
        self._erase_elsewhere(erasure)
        if manifest.read(str(folder), story_id, manifest.SPARE) != saved:
            manifest.write_spare(folder, saved)

    def _erase_elsewhere(self, erasure: Erasure) -> None:
        for copy in self.folder.glob(f"{self._doorway.name}?*"):  # Sync tools copy that too.
            shutil.rmtree(copy, ignore_errors=True)
            self._name_remains(filter(os.path.exists, [copy]))
        self._name_remains(erase_in_other_folders(self.folder, erasure))

    def _finish_erasing(self) -> None:
        if self._doorway.exists():
            shutil.rmtree(self._doorway)
        if self._retake_note.exists():
            with logged("A retake could not be finished", OSError, ValueError, GameError):
                index, story_id = os.fsdecode(self._retake_note.read_bytes()).split("/")
                self._erase_other_takes(story_id, int(index), in_copies=True)
            self._retake_note.unlink()

    def _name_remains(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._notice(Message("stories.file_remains", path=path))
