"""What a zip holds beside its stories: a copy of the rest of the home, or one story's tiles."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath

import msgspec

from voice_game.durable import PARTIAL
from voice_game.errors import GameError
from voice_game.family import former_names, own_tiles, progress, settings
from voice_game.family.adding import COPIES
from voice_game.family.ini import as_written, files_meant_as, folded, read_ini
from voice_game.family.restoring.household import restore_household
from voice_game.family.restoring.progress import restore_progress
from voice_game.family.restoring.report import ImportReport
from voice_game.family.restoring.tiles import restore_tiles
from voice_game.family.tile_files import LARGEST_MEGABYTES, PART_NAMES, located
from voice_game.family.uploads import KeptFile, shareable_file
from voice_game.log import logged
from voice_game.messages import Message, replaced
from voice_game.scratch import scratch_folder
from voice_game.sharing.packed import PackedFile
from voice_game.stories import ledger, manifest
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story

FOLDER = "family"
CONTENTS = "contents.json"

Belongings = dict[str, Path | bytes]  # Each file is found by its name in the home folder.

_PATTERNS = (
    own_tiles.FOLDER, "own-words", "languages", "settings.*", former_names.FILE, ledger.FILE,
    *progress.FILE_PATTERNS,
)  # fmt: skip
_CLUTTER = ("*.lock", f"*{PARTIAL}", "._*", ".ds_store", "thumbs.db", "desktop.ini", "incoming-*")
_MARKS = {(FOLDER, CONTENTS), (FOLDER, settings.FILE), ("voice-game", settings.FILE)}
_LARGEST_RECORD_BYTES = 20_000_000


class _Contents(msgspec.Struct):
    """Lists what a backup held, so that one that has lost files is told from one that never had
    them.
    """

    version: int
    stories: list[str]
    sizes: dict[str, int]


def all_belongings(shelf: Shelf) -> Belongings:
    """Unread and unchanged, so that a family can back up even a file with a mistake in it."""
    home = shelf.folder.parent
    tops = (top for top in home.glob("*") if _is_belonging(PurePosixPath(top.name)))
    paths = {path for top in tops for path in (top, *top.rglob("*")) if path.is_file()}
    paths -= set(files_meant_as(home, settings.FILE)[1:])
    names = {path: PurePosixPath(*path.relative_to(home).parts) for path in sorted(paths)}
    for section, key, value in _tile_entries(home):
        if key in LARGEST_MEGABYTES and not located(own_tiles.folder_in(home), value):
            shelf.note_loss(
                Message("sharing.tile_file_missing", part=PART_NAMES[key], section=section)
            )
    return {str(name): path for path, name in names.items() if _is_belonging(name)}


def belongings_of(shelf: Shelf, stories: Sequence[Story]) -> Belongings:
    """Such a zip may be sent to someone, so its files are stripped as any export's are."""
    home = shelf.folder.parent
    found: Belongings = {}
    lines: dict[str, list[str]] = {}
    told = [each for story in stories for each in shelf.as_played(story).sentences]
    shown = {*(each.tile for each in told), *(each.teller for each in told)}
    for section, key, value in _tile_entries(home):
        if own_tiles.id_of(section) not in shown:
            continue
        written = lines.setdefault(section, [f"[{section}]"])
        if key in LARGEST_MEGABYTES:
            if not (file := _stripped(own_tiles.folder_in(home), key, value)):
                shelf.note_loss(
                    Message("sharing.tile_file_unreadable", part=PART_NAMES[key], section=section)
                )
                continue
            value = f"{COPIES}/{hashlib.sha256(file.data).hexdigest()[:12]}.{file.ending}"
            found[f"{own_tiles.FOLDER}/{value}"] = file.data
        if key:
            written.append(f"{key} = {as_written(value)}")
    if lines:
        text = "\n\n".join(map("\n".join, lines.values()))
        found[f"{own_tiles.FOLDER}/{own_tiles.FILE}"] = f"{text}\n".encode()
    if unplayed := {former_names.name_digest(s.teller_name) for s in told if not s.play_voice}:
        silenced = former_names.FormerNames(unplayed=unplayed)
        found[former_names.FILE] = msgspec.json.encode(silenced, order="deterministic")
    return found


def list_of_contents(stories: Iterable[Story], sizes: dict[str, int]) -> bytes:
    return msgspec.json.encode(_Contents(1, [story.id for story in stories], sizes))


def homes_among(files: Sequence[PackedFile]) -> dict[PurePosixPath, list[PackedFile]]:
    """Each `family` folder of a zip of ours, or each home that somebody copied, with its files."""
    paths = [file.name for file in files if "__MACOSX" not in file.name.parts]
    roots = {path.parent for path in paths if path.parts[-2:] in _MARKS}
    roots |= {path.parents[2] for path in paths if path.match(f"stories/*/{manifest.NAME}")}
    found: dict[PurePosixPath, list[PackedFile]] = {}
    for file in files:
        root = next((each for each in file.name.parents if each in roots), None)
        if root is not None:
            name = file.name.relative_to(root)
            if str(name) == CONTENTS or _is_belonging(name):
                found.setdefault(root, []).append(PackedFile(name, file.size, file.open))
    return found


def restore_belongings(home: Path, files: Sequence[PackedFile], report: ImportReport) -> list[str]:
    """Returns the ids of the stories that were packed with them."""
    with (
        report.restoring(Message("restoring.own_files")),
        scratch_folder(home, "restore") as source,
    ):
        for file in files:
            _unpack(file, source, report)
        stories = _checked_contents(source, report)
        restore_household(home, source, report)
        with report.restoring(Message("restoring.tiles")):
            restore_tiles(home, source, report)
        with report.restoring(Message("restoring.progress")):
            restore_progress(home, source, report)
        merged = ledger.load_ledger(home)
        merged.take_in(ledger.load_ledger(source))
        merged.save(home)
        report.losses[:] = [replaced(each, str(source), FOLDER) for each in report.losses]
        return stories
    return []


def _is_belonging(name: PurePosixPath) -> bool:
    top, last = PurePosixPath(name.parts[0].lower()), PurePosixPath(name.name.lower())
    return any(map(top.match, _PATTERNS)) and not any(map(last.match, _CLUTTER))


def _tile_entries(home: Path) -> Iterator[tuple[str, str, str]]:
    """Each heading alone, then with each of its keys and values."""
    with logged("The tiles are not known", GameError, OSError):
        folder = own_tiles.folder_in(home)
        ini = read_ini(folder, own_tiles.FILE, own_tiles.COMMENT_MARKS, lenient=True)
        for section in ini.sections[1:] if ini else ():
            yield section.name, "", ""
            yield from ((section.name, e.key, e.value) for e in section.entries if e.value)


def _stripped(folder: Path, key: str, written: str) -> KeptFile | None:
    with logged("A tile's file was not packed", GameError, OSError):
        if path := located(folder, written):
            if path.parent.name == COPIES:
                return KeptFile(path.suffix.lstrip("."), path.read_bytes())
            return shareable_file(path, key)
    return None


def _unpack(file: PackedFile, source: Path, report: ImportReport) -> None:
    target = source.joinpath(*file.name.parts)
    is_record = file.name.suffix == ".json"
    is_safe = not any(part == ".." or PureWindowsPath(part).drive for part in file.name.parts)
    if not is_safe or (is_record and file.size > _LARGEST_RECORD_BYTES) or not file.copy_to(target):
        report.losses.append(Message("restoring.file_damaged", file=repr(str(file.name))))


def _checked_contents(source: Path, report: ImportReport) -> list[str]:
    """A file that was cut short is left out. A text may have been edited on purpose."""
    if not (source / CONTENTS).exists():
        return []
    try:
        contents = msgspec.json.decode((source / CONTENTS).read_bytes(), type=_Contents)
    except msgspec.DecodeError:
        report.losses.append(Message("restoring.contents_damaged"))
        return []
    present = {folded(path.relative_to(source).as_posix()): path for path in source.rglob("*")}
    for name, size in contents.sizes.items():
        path = present.get(folded(name))
        if path and path.suffix not in (".ini", ".txt", ".toml") and path.stat().st_size < size:
            path.unlink()
        if not (path and path.exists()) and not any(repr(name) in each for each in report.losses):
            report.losses.append(Message("restoring.file_missing", name=repr(name)))
    return contents.stories
