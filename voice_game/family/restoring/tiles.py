"""A backup's tiles and messages. Where a tile differs, the backup's lines are kept as comments."""

import filecmp
import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from voice_game.durable import make_private_folder, write_durably
from voice_game.errors import GameError
from voice_game.family.adding import BLANK_TILES, COPIES, has_room_for
from voice_game.family.ini import (
    Entry,
    IniFile,
    Section,
    as_written,
    editing,
    files_meant_as,
    read_ini,
)
from voice_game.family.own_tiles import COMMENT_MARKS, FILE, OwnTile, folder_in, id_of, tiles_of
from voice_game.family.restoring.report import ImportReport
from voice_game.family.tile_files import LARGEST_MEGABYTES, PART_NAMES, located
from voice_game.family.uploads import drafts_folder, shareable_file
from voice_game.messages import Message, worded


def restore_tiles(home: Path, source: Path, report: ImportReport) -> None:
    _add_drafts(home, source)
    folder, packed = folder_in(home), folder_in(source)
    inis = files_meant_as(packed, FILE)
    files = [path for path in sorted(packed.rglob("*")) if path.is_file() and path not in inis]
    spare = _copies_of_ours(folder, packed) if inis and files_meant_as(folder, FILE) else set()
    places = {
        path: _place(path, path.relative_to(packed), folder) for path in files if path not in spare
    }
    if not inis:
        return
    is_whole = all(path.relative_to(packed).as_posix() == name for path, name in places.items())
    if is_new := is_whole and not files_meant_as(folder, FILE):
        write_durably(folder / inis[0].name, inis[0].read_bytes())
    if not (theirs := _read(packed)):
        return
    for section in theirs.sections[1:]:
        values = _values(section, packed, places, spare, report)
        if is_new:
            report.tiles.append(section.name)
            continue
        with editing(folder, FILE, worded(BLANK_TILES), COMMENT_MARKS, lenient=True) as ours:
            _merge(ours, section.name, values, report)


def _read(folder: Path) -> IniFile | None:
    return read_ini(folder, FILE, COMMENT_MARKS, lenient=True)


def _add_drafts(home: Path, source: Path) -> None:
    for draft in drafts_folder(source).glob("*"):
        if not (drafts_folder(home) / draft.name).exists():
            make_private_folder(drafts_folder(home))
            shutil.move(draft, drafts_folder(home))
    shutil.rmtree(drafts_folder(source), ignore_errors=True)


def _copies_of_ours(folder: Path, packed: Path) -> set[Path]:
    """A story's zip holds only the pixels or the sound of a file that may be here in full."""
    ours, theirs = (tiles_of(ini) if (ini := _read(each)) else {} for each in (folder, packed))
    copies = set()
    for tile_id in ours.keys() & theirs.keys():
        for key in LARGEST_MEGABYTES:
            own, other = getattr(ours[tile_id], key), getattr(theirs[tile_id], key)
            if own and other and other.parent.name == COPIES:
                with suppress(GameError):  # Ours is damaged, so is not the same.
                    data = other.read_bytes()
                    if data == own.read_bytes() or data == shareable_file(own, key).data:
                        copies.add(other)
    return copies


def _place(path: Path, name: Path, folder: Path) -> str:
    """Under its own name, or else one made from its content, so that twice makes one copy."""
    taken = located(folder, name.as_posix())
    if taken and filecmp.cmp(path, taken, shallow=False):
        return name.as_posix()
    data = path.read_bytes()
    if taken or (folder / name).exists():
        name = name.with_stem(f"{name.stem}-{hashlib.sha256(data).hexdigest()[:6]}")
    if not (folder / name).exists():
        write_durably(folder / name, data)
    return name.as_posix()


def _values(
    section: Section, packed: Path, places: dict[Path, str], spare: set[Path], report: ImportReport
) -> dict[str, str]:
    """Returns a section's values, with each file under the name that it now has."""
    values = {}
    for entry in (each for each in section.entries if each.value):
        if entry.key not in LARGEST_MEGABYTES:
            values[entry.key] = entry.value
        elif (path := located(packed, entry.value)) in places:
            values[entry.key] = places[path]
        elif path not in spare:
            report.losses.append(
                Message("restoring.lacks_file", part=PART_NAMES[entry.key], section=section.name)
            )
    return values


def _merge(ini: IniFile, heading: str, values: dict[str, str], report: ImportReport) -> None:
    tiles, lines = tiles_of(ini), {key: f"{key} = {as_written(v)}" for key, v in values.items()}
    sections = [each for each in ini.sections[1:] if id_of(each.name) == id_of(heading)]
    if not sections and has_room_for(tiles, OwnTile(id_of(heading))):
        ini.lines.extend(["", f"[{heading}]", *lines.values()])
        report.tiles.append(heading)
    elif not sections:
        _set_aside(ini, heading, list(lines.values()))
        report.losses.append(Message("restoring.no_room", heading=heading, path=ini.path))
    else:
        written = {e.key: e for each in sections for e in each.entries}
        unusable = tile.unusable if (tile := tiles.get(id_of(heading))) else {}
        lacking = [k for k in lines if k not in written or not written[k].value or k in unusable]
        differing = [k for k in lines if k not in lacking and not _same(ini, written[k], values[k])]
        for entry in (written[key] for key in lacking if key in written):
            ini.lines[entry.line - 1] = f"# {ini.lines[entry.line - 1]}"
        ini.lines[sections[0].line : sections[0].line] = [lines[key] for key in lacking]
        if differing:
            parts = [PART_NAMES.get(key, key) for key in differing]
            _set_aside(ini, heading, [lines[key] for key in differing])
            report.notices.append(
                Message("restoring.tile_differs", heading=heading, parts=parts, path=ini.path)
            )


def _same(ini: IniFile, ours: Entry, theirs: str) -> bool:
    if ours.key not in LARGEST_MEGABYTES:
        return ours.value == theirs
    return located(ini.path.parent, ours.value) == located(ini.path.parent, theirs)


def _set_aside(ini: IniFile, heading: str, lines: list[str]) -> None:
    comments = [
        worded(Message("restoring.from_a_backup", heading=heading)),
        *(f"# {line}" for line in lines),
    ]
    if not set(comments) <= set(ini.lines):
        ini.lines.extend(["", *comments])
