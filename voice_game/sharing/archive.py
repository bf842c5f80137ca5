"""Stories in a zip, laid out as on the shelf, and back again."""

import hashlib
import io
import os
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from voice_game.assets import OWN_PICTURE
from voice_game.audio.files import decode_flac
from voice_game.errors import GameError
from voice_game.family.own_tiles import load_own_tiles
from voice_game.family.restoring.report import ImportReport
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.sharing import belongings
from voice_game.sharing.belongings import (
    Belongings,
    all_belongings,
    belongings_of,
    homes_among,
    list_of_contents,
    restore_belongings,
)
from voice_game.sharing.export import new_file
from voice_game.sharing.packed import (
    LARGEST_GIGABYTES,
    MOST_FILES,
    PackedFile,
    fits_one_zip,
    packed_files,
)
from voice_game.stories import manifest, names, set_aside
from voice_game.stories.ledger import load_ledger
from voice_game.stories.rescue import rescue_folders
from voice_game.stories.set_aside import SetAside
from voice_game.stories.shelf import LONGEST_RECORDING, Shelf
from voice_game.stories.story import Story

LARGEST_STORY_MEGABYTES = 500
LARGEST_MANIFEST_MEGABYTES = 1

_STORY_LIMITS = Message(
    "sharing.story_limits", sound=LARGEST_STORY_MEGABYTES, text=LARGEST_MANIFEST_MEGABYTES
)
_ROUNDING_SECONDS = 0.01
_MANIFESTS = (manifest.NAME, manifest.SPARE)
_Files = dict[str, PackedFile]


def export_backup(shelf: Shelf, out: Path, overwrite: bool = False) -> None:
    """All that the family would miss, with any story that is still waiting in a rescue folder."""
    rescued: Belongings = {}
    for place, folder in enumerate(rescue_folders([shelf.folder.parent]), 1):
        for story in (other := Shelf(folder)).stories():
            rescued |= {f"rescued-{place}/{k}": v for k, v in _files_of(other, story).items()}
    aside = SetAside(shelf.folder.parent)  # In a backup alone, since that is for nobody else.
    for entry in aside.entries():
        rescued |= {f"{set_aside.FOLDER}/{k}": v for k, v in _files_of(aside.shelf, entry).items()}
    _write_zip(shelf, shelf.stories()[::-1], all_belongings(shelf), rescued, out, overwrite)


def export_archive(
    shelf: Shelf, stories: Sequence[Story], out: Path, overwrite: bool = False
) -> None:
    """Saves what can be read, and leaves the rest in `shelf.losses`."""
    _write_zip(shelf, stories, belongings_of(shelf, stories), {}, out, overwrite)


def _write_zip(
    shelf: Shelf,
    stories: Sequence[Story],
    family: Belongings,
    rescued: Belongings,
    out: Path,
    overwrite: bool,
) -> None:
    family = {name: each for name, each in family.items() if each != out.absolute()}
    others = {f"{belongings.FOLDER}/{name}": each for name, each in family.items()} | rescued
    stories = _importable(shelf, stories, others)
    with new_file(out, overwrite) as file, zipfile.ZipFile(file, "w") as archive:
        for story in stories:
            shelf.check_recordings(story)  # A damaged one is packed too, for what is left of it.
            _pack(archive, shelf, _files_of(shelf, story))
        _pack(archive, shelf, others)
        if family:
            sizes = {name: _size_of(each) for name, each in family.items()}
            listed = list_of_contents(stories, sizes)
            _pack(archive, shelf, {f"{belongings.FOLDER}/{belongings.CONTENTS}": listed})


def _files_of(shelf: Shelf, story: Story) -> Belongings:
    contents = {manifest.NAME: manifest.encode(story), **shelf.sound_files(story)}
    return {f"{story.id}/{name}": data for name, data in contents.items()}


def _pack(archive: zipfile.ZipFile, shelf: Shelf, files: Belongings) -> None:
    for name, source in files.items():
        try:
            data = source if isinstance(source, bytes) else source.read_bytes()
            name.encode()
        except (OSError, UnicodeError):
            shelf.note_loss(Message("sharing.unreadable", source=source))
        else:
            # A bare ZipInfo has a fixed date, so a clock set before 1980 does no harm.
            archive.writestr(zipfile.ZipInfo(name), data)


def _size_of(source: Path | bytes) -> int:
    with suppress(OSError):  # It is named when it is packed.
        return len(source) if isinstance(source, bytes) else source.stat().st_size
    return 0


def _importable(shelf: Shelf, stories: Iterable[Story], others: Belongings) -> list[Story]:
    """Applies the limits of `import_archive` before anything is written."""
    fitting = []
    all_sizes = {name: _size_of(each) for name, each in others.items()}
    for story in stories:
        sizes = {manifest.NAME: len(manifest.encode(story))}
        for file in filter(names.take_of, story.files):
            with suppress(OSError):  # It is named when it is packed.
                sizes[file] = os.path.getsize(os.path.join(shelf.folder, story.id, file))
        if _is_oversized(sizes):
            shelf.note_loss(
                Message(
                    "sharing.story_too_large", path=shelf.folder / story.id, limits=_STORY_LIMITS
                )
            )
            continue
        fitting.append(story)
        all_sizes |= {f"{story.id}/{name}": size for name, size in sizes.items()}
    if not all_sizes:
        nothing = Message("sharing.no_story")
        raise GameError(
            Message("sharing.nothing_saved", loss=shelf.losses[0]) if shelf.losses else nothing
        )
    if not fits_one_zip(all_sizes):
        raise GameError(
            Message(
                "sharing.too_much_for_a_zip",
                most_files=MOST_FILES,
                gigabytes=LARGEST_GIGABYTES,
                home=shelf.folder.parent,
            )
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
    report, home, arrived = ImportReport(), shelf.folder.parent, []
    with packed_files(path) as files:
        folders, homes = _story_folders(path, files), homes_among(files)
        # First, so that no story arrives before the settings that say whose voice is played.
        listed = [each for own in homes.values() for each in restore_belongings(home, own, report)]
        for folder, contents in folders.items():
            with report.restoring(Message("restoring.story", story=repr(folder.name))):
                found = _unpacked(folder.name, contents, report)
                if found and folder.parent.name == set_aside.FOLDER:
                    _shelve(SetAside(home).shelf, *found, ImportReport())
                elif found:
                    _shelve(shelf, *found, report)
                    arrived.append(found[0])
    if not (report.added or report.already_there or homes):
        nothing = Message("restoring.no_story", path=path)
        raise GameError(next(iter(report.losses), nothing))
    present = {*(story.id for story in arrived), *(folder.name for folder in folders)}
    report.losses += [
        Message("restoring.story_lost", story=repr(i)) for i in listed if i not in present
    ]
    _name_missing_tiles(home, arrived, report)
    ledger = load_ledger(home)
    for story_id in (*report.added, *report.already_there):
        ledger.note_return(story_id)
    ledger.save(home)
    return report


def _name_missing_tiles(home: Path, stories: list[Story], report: ImportReport) -> None:
    """Names the tiles that are lacking, since the zips of earlier releases hold none."""
    known, told = load_own_tiles(home), (each for story in stories for each in story.sentences)
    own = (each for each in told if each.tile.startswith(OWN_PICTURE))
    if missing := sorted({f"“{each.tile_name}”" for each in own if each.tile not in known}):
        report.notices.append(Message("restoring.tiles_missing", missing=list(missing)))


def _story_folders(path: Path, files: list[PackedFile]) -> dict[PurePosixPath, _Files]:
    """At any depth, and without what macOS and Windows add when a folder is zipped again."""
    folders: dict[PurePosixPath, _Files] = {}
    for file in files:
        name = file.name.name.lower()
        if (name in _MANIFESTS or names.take_of(name)) and "__MACOSX" not in file.name.parts:
            folders.setdefault(file.name.parent, {})[name] = file
    for contents in folders.values():
        if _is_oversized({name: file.size for name, file in contents.items()}):
            raise GameError(Message("restoring.story_too_large", path=path, limits=_STORY_LIMITS))
    return folders


def _unpacked(
    label: str, contents: _Files, report: ImportReport
) -> tuple[Story, dict[str, bytes], set[str]] | None:
    def told_by(name: str) -> Story | None:
        data = contents[name].read() if name in contents else None
        return manifest.decode(data, label) if data else None

    story = told_by(manifest.NAME)
    if not story:
        story = manifest.rebuilt(label, told_by(manifest.SPARE), contents)
        fate = Message("restoring.recovered") if story else Message("restoring.unrecovered")
        told = report.notices if story and told_by(manifest.SPARE) else report.losses
        told.append(
            Message("restoring.story_damaged", story=repr(label), name=manifest.NAME, fate=fate)
        )
    if not story:
        return None
    wanted = (file for file in set(story.files) if file in contents and names.take_of(file))
    sounds = {file: data for file in wanted if (data := contents[file].read())}
    seconds = {each.file: each.seconds for each in story.sentences}
    whole = {file for file, data in sounds.items() if _is_whole(data, seconds.get(file, 0))}
    if set(story.files) - whole:
        report.losses.append(Message("restoring.recordings_damaged", story=repr(label)))
    return story, sounds, whole


def _is_whole(recording: bytes, seconds: float) -> bool:
    with logged("A recording to import is damaged", GameError):
        clip = decode_flac(io.BytesIO(recording), Path(), longest=LONGEST_RECORDING)
        return clip.seconds > seconds - _ROUNDING_SECONDS
    return False


def _shelve(
    shelf: Shelf, story: Story, sounds: dict[str, bytes], whole: set[str], report: ImportReport
) -> None:
    """What is left of a damaged recording is kept, but never makes a second copy of a story."""
    for story_id in _ids_for(story, sounds):
        arrival = replace(story, id=story_id)
        if shelf.add(arrival, sounds):
            report.added.append(story_id)
            if names.is_id(story.id) and story_id != story.id:
                report.notices.append(
                    Message("restoring.added_beside", story=story.id, copy=story_id)
                )
            return
        if _is_shelved(shelf, arrival, {file: sounds[file] for file in whole}):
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
