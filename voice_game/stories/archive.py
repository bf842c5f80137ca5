"""Stories in a zip, laid out as on the shelf, and back again."""

import hashlib
import os
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from voice_game.errors import GameError
from voice_game.stories import manifest, names
from voice_game.stories.export import new_file
from voice_game.stories.packed import (
    LARGEST_GIGABYTES,
    MOST_FILES,
    PackedFile,
    fits_one_zip,
    packed_files,
)
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story

LARGEST_STORY_MEGABYTES = 500
LARGEST_MANIFEST_MEGABYTES = 1

_STORY_LIMITS = (
    f"over {LARGEST_STORY_MEGABYTES} MB of sound or {LARGEST_MANIFEST_MEGABYTES} MB of text"
)
_MANIFESTS = (manifest.NAME, manifest.SPARE)
_Files = dict[str, PackedFile]


@dataclass(frozen=True)
class ImportReport:
    added: list[str] = field(default_factory=list)  # Ids on the shelf.
    already_there: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # Sentences for the adult.


def export_archive(
    shelf: Shelf, stories: Iterable[Story], out: Path, overwrite: bool = False
) -> None:
    """Saves what can be read, and leaves the rest in `shelf.losses`."""
    stories = _importable(shelf, stories)
    with new_file(out, overwrite) as file, zipfile.ZipFile(file, "w") as archive:
        for story in stories:
            shelf.check_recordings(story)  # A damaged one is packed too, for what is left of it.
            contents = {manifest.NAME: manifest.encode(story), **shelf.sound_files(story)}
            for name, data in contents.items():
                # A bare ZipInfo has a fixed date, so a clock set before 1980 does no harm.
                archive.writestr(zipfile.ZipInfo(f"{story.id}/{name}"), data)


def _importable(shelf: Shelf, stories: Iterable[Story]) -> list[Story]:
    """Applies the limits of `import_archive` before anything is written."""
    fitting = []
    all_sizes: dict[str, int] = {}
    for story in stories:
        sizes = {manifest.NAME: len(manifest.encode(story))}
        for file in filter(names.take_of, story.files):
            with suppress(OSError):  # It is named when it is packed.
                sizes[file] = os.path.getsize(os.path.join(shelf.folder, story.id, file))
        if _is_oversized(sizes):
            shelf.note_loss(
                f"The story in {shelf.folder / story.id} has {_STORY_LIMITS}, which is too much "
                "for a zip; copy that folder instead."
            )
            continue
        fitting.append(story)
        all_sizes |= {f"{story.id}/{name}": size for name, size in sizes.items()}
    if not fitting:
        nothing = "There is no story to export; play a game to tell one."
        raise GameError(f"Nothing was saved. {shelf.losses[0]}" if shelf.losses else nothing)
    if not fits_one_zip(all_sizes):
        raise GameError(
            f"One zip can hold {MOST_FILES:,} files or {LARGEST_GIGABYTES} GB, and these stories "
            f"are more; copy the folder {shelf.folder} instead, which is a complete backup."
        )
    return fitting


def _is_oversized(sizes: Mapping[str, int]) -> bool:
    text = max(sizes.get(name, 0) for name in _MANIFESTS)
    return (
        text > LARGEST_MANIFEST_MEGABYTES * 10**6
        or sum(sizes.values()) > LARGEST_STORY_MEGABYTES * 10**6
    )


def import_archive(shelf: Shelf, path: Path) -> ImportReport:
    """`path` is a zip or a folder. A story that differs from the shelf's is added beside it."""
    report = ImportReport()
    with packed_files(path) as files:
        for folder, contents in _story_folders(path, files).items():
            try:
                found = _unpacked(folder.name, contents, report)
            except manifest.NewerStoryError as error:
                report.notices.append(str(error))
                continue
            if found:
                _shelve(shelf, *found, report)
    if not report.added and not report.already_there:
        nothing = f"{path} holds no story; use a zip made by `voice-game export`."
        raise GameError(next(iter(report.notices), nothing))
    return report


def _story_folders(path: Path, files: list[PackedFile]) -> dict[PurePosixPath, _Files]:
    """At any depth, and without what macOS and Windows add when a folder is zipped again."""
    folders: dict[PurePosixPath, _Files] = {}
    for file in files:
        name = file.name.name.lower()
        if (name in _MANIFESTS or names.take_of(name)) and "__MACOSX" not in file.name.parts:
            folders.setdefault(file.name.parent, {})[name] = file
    for contents in folders.values():
        if _is_oversized({name: file.size for name, file in contents.items()}):
            raise GameError(
                f"{path} holds a story with {_STORY_LIMITS}; use a zip made by `voice-game export`."
            )
    return folders


def _unpacked(
    label: str, contents: _Files, report: ImportReport
) -> tuple[Story, dict[str, bytes]] | None:
    def told_by(name: str) -> Story | None:
        data = contents[name].read() if name in contents else None
        return manifest.decode(data, label) if data else None

    story = told_by(manifest.NAME)
    if not story:
        story = manifest.rebuilt(label, told_by(manifest.SPARE), contents)
        fate = "was recovered from its other files" if story else "could not be read"
        report.notices.append(f"The story {label!r} had a damaged {manifest.NAME} and {fate}.")
    if not story:
        return None
    wanted = (file for file in set(story.files) if file in contents and names.take_of(file))
    sounds = {file: data for file in wanted if (data := contents[file].read())}
    if set(story.files) - set(sounds):
        report.notices.append(f"Some recordings of the story {label!r} are missing or damaged.")
    return story, sounds


def _shelve(shelf: Shelf, story: Story, sounds: dict[str, bytes], report: ImportReport) -> None:
    for story_id in _ids_for(story, sounds):
        arrival = replace(story, id=story_id)
        if shelf.add(arrival, sounds):
            report.added.append(story_id)
            if names.is_id(story.id) and story_id != story.id:
                report.notices.append(
                    f"The shelf's story {story.id} differs from this one, "
                    f"which was added beside it as {story_id}."
                )
            return
        if _is_shelved(shelf, arrival, sounds):
            report.already_there.append(story_id)
            return
    report.already_there.append(story_id)  # It came in as a copy before, and was edited since.


def _ids_for(story: Story, sounds: dict[str, bytes]) -> list[str]:
    """Its own id, then one made from its content, so that importing twice makes one copy."""
    digest = hashlib.sha256(manifest.encode(story))
    for file in sorted(sounds):
        digest.update(sounds[file])
    time = names.time_of(story.id) or datetime(2000, 1, 1)
    copy = names.id_at(time, digest.hexdigest()[:8])
    return [story.id, copy] if names.is_id(story.id) else [copy]


def _is_shelved(shelf: Shelf, story: Story, sounds: dict[str, bytes]) -> bool:
    try:
        return shelf.get(story.id) == story and sounds.items() <= shelf.sound_files(story).items()
    except GameError:
        return False
