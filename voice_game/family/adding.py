"""Adding to tiles.ini, mending it and removing from it, as a parent would."""

import re
import secrets
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from voice_game.assets import LONGEST_MESSAGE_SECONDS, OWN_PICTURE, SONG
from voice_game.durable import write_durably
from voice_game.errors import GameError
from voice_game.family import own_tiles
from voice_game.family.ini import IniFile, Section, as_written, editing, folded
from voice_game.family.own_tiles import COMMENT_MARKS, OwnTile, id_of, things_of, tiles_of
from voice_game.family.tile_files import (
    LARGEST_MEGABYTES,
    LONGEST_SOUND_SECONDS,
    FileKind,
    located,
    longest_seconds,
)
from voice_game.family.uploads import (
    KeptFile,
    explaining_disk_faults,
    kept_picture,
    kept_song,
    kept_sound,
)
from voice_game.family.uploads import RefusalError as RefusalError
from voice_game.log import logged
from voice_game.messages import Message, worded

COPIES = "added"  # The folder of the files that we made, and so may delete.
BLANK_TILES = Message("family.tiles_heading")


def add_tile(
    home: Path, names: Mapping[str, str], picture: bytes | None, sound: bytes | None
) -> str:
    """Returns the tile's id.

    `names` has a name for each language, and the first serves any language that has none.
    """
    names = {code: _checked(name) for code, name in names.items() if name.strip()}
    name = next(iter(names.values()), None) or _checked("")
    heading = _as_heading(name)
    if not id_of(heading).startswith(OWN_PICTURE):  # It would replace one of the game's own.
        heading = f"our {heading}"
    texts = {f"name {code}": each for code, each in names.items() if each != name}
    files = {} if picture is None else {"picture": kept_picture(home, picture)}
    if sound is not None:
        files["sound"] = kept_sound(home, sound, LONGEST_SOUND_SECONDS)
    return _add(home, heading, name, texts if heading == name else {"name": name, **texts}, files)


def add_message(home: Path, sender: str, sound: bytes) -> None:
    name = _checked(sender)
    texts = {} if _as_heading(name) == name else {"name": name}
    files = {"sound": kept_sound(home, sound, LONGEST_MESSAGE_SECONDS)}
    _add(home, f"good night from {_as_heading(name)}", name, texts, files)


def replace_file(home: Path, tile_id: str, key: FileKind, data: bytes) -> None:
    if key == "picture":
        file = kept_picture(home, data)
    elif tile_id == SONG:
        file = kept_song(home, data)
    else:
        file = kept_sound(home, data, longest_seconds(tile_id))
    with _editing(home) as (ini, copy):
        if not (sections := _sections(ini, tile_id)):
            raise RefusalError("tile_gone")
        _delete_key(ini, sections, key)
        ini.lines.insert(sections[0].line, f"{key} = {copy(sections[0].name, file)}")


def remove_file(home: Path, tile_id: str, key: FileKind) -> None:
    with _editing(home) as (ini, _):
        _delete_key(ini, _sections(ini, tile_id), key)


def set_aside(home: Path, sentence: str) -> None:
    """The lines of the mistake that `sentence` tells of become comments, so nothing is lost."""
    with _editing(home) as (ini, _):
        for mistake in things_of(ini).mistakes:
            for line in mistake.lines if mistake.sentence == sentence else ():
                ini.lines[line - 1] = f"# {ini.lines[line - 1]}"


def remove(home: Path, tile_id: str) -> None:
    """Comments stay, and so does any file that a parent put in the folder."""
    with _editing(home) as (ini, _):
        for section in reversed(_sections(ini, tile_id)):
            for line in reversed(section.lines):
                del ini.lines[line - 1]
            if section.line > 1 and not ini.lines[section.line - 2].strip():
                del ini.lines[section.line - 2]


def _add(
    home: Path, heading: str, name: str, texts: Mapping[str, str], files: Mapping[str, KeptFile]
) -> str:
    with _editing(home) as (ini, copy):
        _check_room(tiles_of(ini), OwnTile(id_of(heading), name))
        ini.lines.extend(["", f"[{heading}]"])
        ini.lines.extend(f"{key} = {as_written(text)}" for key, text in texts.items())
        ini.lines.extend(f"{key} = {copy(heading, file)}" for key, file in files.items())
    return id_of(heading)


def has_room_for(tiles: Mapping[str, OwnTile], new: OwnTile) -> bool:
    with suppress(RefusalError):
        _check_room(tiles, new)
        return True
    return False


def _check_room(tiles: Mapping[str, OwnTile], new: OwnTile) -> None:
    if new.id in tiles:
        raise RefusalError("name_taken", name=new.name)
    if len(tiles) >= own_tiles.MOST_TILES:
        raise RefusalError("tiles", most=own_tiles.MOST_TILES)
    if new.is_message and sum(t.is_message for t in tiles.values()) >= own_tiles.MOST_MESSAGES:
        raise RefusalError("messages", most=own_tiles.MOST_MESSAGES)


@contextmanager
def _editing(home: Path) -> Iterator[tuple[IniFile, Callable[[str, KeptFile], str]]]:
    """Gives tiles.ini, and a function that saves a file for a heading.

    Files that we saved are erased once no line names them.
    """
    with explaining_disk_faults():
        own_tiles.refuse_if_misplaced(home)  # A new tiles.ini would hide it.
        folder = own_tiles.folder_in(home)
    written: list[Path] = []

    def copy(heading: str, file: KeptFile) -> str:
        stem = "-".join([*re.findall("[a-z0-9]+", folded(heading))[:5], secrets.token_hex(3)])
        written.append(folder / COPIES / f"{stem}.{file.ending}")
        write_durably(written[-1], file.data)
        return f"{COPIES}/{written[-1].name}"

    try:
        with editing(
            folder, own_tiles.FILE, worded(BLANK_TILES), COMMENT_MARKS, lenient=True
        ) as ini:
            copies = _copies_named_in(ini)
            yield ini, copy
    except GameError:
        _erase_copies(written)
        raise
    text = folded("\n".join(ini.lines))
    _erase_copies(path for path in copies if folded(path.name) not in text)


def _copies_named_in(ini: IniFile) -> set[Path]:
    folder, copies = ini.path.parent, set()
    for entry in (entry for section in ini.sections for entry in section.entries):
        with logged("A tile's file was not found", OSError):
            path = entry.key in LARGEST_MEGABYTES and located(folder, entry.value)
            if path and path.parent == folder / COPIES:
                copies.add(path)
    return copies


def _delete_key(ini: IniFile, sections: list[Section], key: str) -> None:
    for entry in reversed([entry for section in sections for entry in section.entries]):
        if entry.key == key:
            del ini.lines[entry.line - 1]


def _sections(ini: IniFile, tile_id: str) -> list[Section]:
    return [section for section in ini.sections[1:] if id_of(section.name) == tile_id]


def _erase_copies(paths: Iterable[Path]) -> None:
    for path in paths:
        with logged("A tile's file was not erased", OSError):
            path.unlink(missing_ok=True)


def _checked(name: str) -> str:
    name, most = (
        unicodedata.normalize("NFC", " ".join(name.split())),
        own_tiles.LONGEST_TEXT["name"],
    )
    readable = name.replace("\u200d", "").isprintable() and any(map(str.isalnum, name))
    if not readable or len(name) > most:
        raise RefusalError("name", most=most)
    return name


def _as_heading(name: str) -> str:
    return " ".join(re.sub(r"[][\"“”„«»]", " ", name).split()).strip("'‘’ ")
