"""The copies that sync tools leave on the shelf, which must not outlive what an adult erases.

A copy may hold something that the story itself lacks, so only the erased sentences leave it.
Copies that may have been made on purpose, and those that cannot be read, are named and left alone.
"""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from voice_game.durable import PARTIAL, sync_folder, write_durably
from voice_game.stories import manifest, names
from voice_game.stories.story import Sentence, Story

# What follows a folder's name: Dropbox, Nextcloud and Syncthing say "conflict" (or "conflit"),
# iCloud and Google Drive add a number, and OneDrive the computer's name.
_SYNC_SUFFIX = re.compile(r".*[Cc]onfli.*| \d+| \(\d+\)|-[A-Z0-9][A-Z0-9-]+|-.*Mac.*")
_SYSTEM_FILE = re.compile(r"\._.*|\.DS_Store|Thumbs\.db|desktop\.ini")


@dataclass(frozen=True)
class Erasure:
    """The sentences of one story that are to go, wherever they are."""

    story_id: str
    indexes: Collection[int]  # `names.TITLE` among them is the title's recording.
    retake: Sentence | None = None  # This sentence and its recordings are not erased.
    title_file: str = ""  # This recording of the title is not erased.

    def takes_file(self, name: str) -> bool:
        original = names.sound_copied_as(name)
        take = names.take_of(original)
        kept = [self.title_file, *(self.retake.files if self.retake else [])]
        return take is not None and take.sentence in self.indexes and original not in kept

    def applied_to(self, story: Story) -> Story:
        kept = (s for s in story.sentences if s.index not in self.indexes or s == self.retake)
        if self.takes_file(story.title_file):
            story = story.without_title_voice()
        return replace(story, sentences=tuple(kept))


def erase_in_folder(folder: Path, erasure: Erasure, leave: Collection[str] = ()) -> list[Path]:
    """Returns the files that may still hold a part of it. Those named in `leave` are not read."""
    remaining = []
    for name in os.listdir(folder):
        path = folder / name
        try:
            if PARTIAL in name or erasure.takes_file(name):
                path.unlink()
            elif name not in leave and _is_manifest(name) and not _erase_words(path, erasure):
                remaining.append(path)
        except OSError:
            remaining.append(path)
    sync_folder(folder)
    return remaining


def erase_in_other_folders(shelf: Path, erasure: Erasure) -> list[Path]:
    """Returns what may still hold a part of it, such as a copy that somebody made on purpose."""
    remaining = list(filter(os.path.exists, _beyond_the_shelf(shelf, erasure.story_id)))
    for name in os.listdir(shelf):
        if name == erasure.story_id or not names.share_an_id(name, erasure.story_id):
            continue
        folder = shelf / name
        before, _, suffix = name.partition(erasure.story_id)
        try:
            if not before and _SYNC_SUFFIX.fullmatch(suffix) and not folder.is_symlink():
                remaining += erase_in_folder(folder, erasure)
                if all(map(_SYSTEM_FILE.fullmatch, os.listdir(folder))):
                    shutil.rmtree(folder)
            elif _may_hold(folder, erasure):
                remaining.append(folder)
        except OSError:
            remaining.append(folder)
    return remaining


def _beyond_the_shelf(shelf: Path, story_id: str) -> Iterator[Path]:
    """Syncthing's old versions, and copies of the whole shelf. Neither is ours to change."""
    for top in (shelf, *shelf.parents):
        yield top / ".stversions" / shelf.relative_to(top) / story_id
    for other in shelf.parent.glob(f"{shelf.name}?*"):
        yield other / story_id


def _is_manifest(name: str) -> bool:
    return "story" in name and ".json" in name and not _SYSTEM_FILE.fullmatch(name)


def _story_in(path: Path) -> Story | None:
    try:
        return manifest.decode(path.read_bytes(), path.parent.name)
    except manifest.NewerStoryError:
        return None


def _erase_words(path: Path, erasure: Erasure) -> bool:
    if not (story := _story_in(path)):
        return path.stat().st_size == 0
    rest = erasure.applied_to(story)
    if not rest.sentences:
        path.unlink()
    elif rest != story:
        write_durably(path, manifest.encode(rest))
    return True


def _may_hold(folder: Path, erasure: Erasure) -> bool:
    files = os.listdir(folder)
    stories = (_story_in(folder / name) for name in files if _is_manifest(name))
    return any(map(erasure.takes_file, files)) or any(
        story is None or erasure.applied_to(story) != story for story in stories
    )
