"""A family's own pictures, names, openings and sounds, in tiles/tiles.ini."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from voice_game import assets, folders
from voice_game.assets import SONG
from voice_game.errors import GameError
from voice_game.family.ini import (
    Entry,
    IniFile,
    Section,
    as_key,
    files_meant_as,
    find,
    folded,
    read_ini,
    suggestion,
)
from voice_game.languages.loading import available

FOLDER, FILE = "tiles", "tiles.ini"
MOST_TILES = 100
LONGEST_TEXT = {"name": 60, "opening": 200}
LARGEST_MEGABYTES = {"sound": 20, "picture": 10}
LONGEST_SOUND_SECONDS = 30
LARGEST_SONG_MEGABYTES = 500  # It is read a little at a time.

_ADDED = "own-"


@dataclass(frozen=True)
class OwnTile:
    id: str
    name: str = ""  # Empty keeps the built-in one.
    opening: str = ""
    sound: Path | None = None
    picture: Path | None = None
    translations: Mapping[str, str] = field(default_factory=dict)  # By keys such as name_fr.

    def words_in(self, language: str) -> tuple[str, str]:
        """Its name and its opening."""
        name, opening = (self.translations.get(as_key(f"{key} {language}")) for key in LONGEST_TEXT)
        return name or self.name, opening or self.opening

    @property
    def is_new(self) -> bool:
        """A picture to add to the bag, and not a change to a built-in tile or effect."""
        return self.id.startswith(_ADDED)


def load_own_tiles(home: Path) -> dict[str, OwnTile]:
    try:
        folder = find(home, FOLDER)
        # French puts a space before a semicolon, so only # starts a comment after a value.
        ini = read_ini(folder, FILE, comment_marks="#") if folder else None
        if not ini and (misplaced := files_meant_as(home, FILE)):
            raise GameError(f"{misplaced[0]} is not read there; move it into {home / FOLDER}.")
        return _tiles_of(ini) if ini else {}
    except OSError as error:
        raise GameError(
            f"{error.filename} cannot be read ({error.strerror}); check that it is yours."
        ) from error


def _tiles_of(ini: IniFile) -> dict[str, OwnTile]:
    top, *sections = ini.sections
    if top.entries:
        raise ini.error(top.entries[0].line, "this belongs to no tile; put [its name] above it")
    built_in = set(assets.sounds())  # Every built-in tile has a sound.
    by_id: dict[str, list[Section]] = {}
    for section in sections:
        by_id.setdefault(_id_of(section.name, built_in), []).append(section)
        if len(by_id) > MOST_TILES:
            raise ini.error(section.line, f"there can be at most {MOST_TILES} tiles; remove some")
    return {tile_id: _tile(ini, tile_id, group) for tile_id, group in by_id.items()}


def _id_of(heading: str, built_in: set[str]) -> str:
    slug = "-".join(re.findall("[a-z0-9]+", folded(heading).replace("'", "")))
    if (plain := re.sub("[ _]", "-", folded(heading))) in built_in:
        return plain
    # The digest keeps apart names that have the same Latin letters, or none.
    digest = hashlib.sha256(folded(heading).encode()).hexdigest()[:6]
    return _ADDED + f"{slug[:30]}-{digest}".lstrip("-")


def _tile(ini: IniFile, tile_id: str, sections: list[Section]) -> OwnTile:
    texts, files = {}, {}
    entries = ini.by_key(sections)
    if tile_id.startswith(_ADDED) and not ("name" in entries and entries["name"].value):
        entries["name"] = Entry("name", sections[0].name, sections[0].line, "")
    endings = ("", *available(folders.own_languages()))
    longest = {
        as_key(f"{k} {code}".strip()): n for k, n in LONGEST_TEXT.items() for code in endings
    }
    for key, entry in entries.items():
        if key in longest:
            if len(entry.value) > longest[key]:
                cause = f"the {key} is over {longest[key]} characters; shorten it"
                raise ini.error(entry.line, cause)
            texts[key] = entry.value
        elif key in LARGEST_MEGABYTES:
            files[key] = _file(ini, entry, tile_id) if entry.value else None
        else:
            cure = suggestion(key, [*longest, *LARGEST_MEGABYTES])
            raise ini.error(entry.line, f"a tile has no “{key[:40]}”; {cure}")
    name, opening = texts.pop("name", ""), texts.pop("opening", "")
    return OwnTile(tile_id, name, opening, files.get("sound"), files.get("picture"), texts)


def _file(ini: IniFile, entry: Entry, tile_id: str) -> Path:
    folder, shown = ini.path.parent, f"“{entry.value[:80]}”"
    path = _located(folder, entry.value)
    if not path or not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
        cause = f"there is no file {shown} inside {folder}; copy it there and give its full name"
        raise ini.error(entry.line, cause)
    is_song = (tile_id, entry.key) == (SONG, "sound")
    most = LARGEST_SONG_MEGABYTES if is_song else LARGEST_MEGABYTES[entry.key]
    if path.stat().st_size > most * 1_000_000:
        raise ini.error(entry.line, f"{shown} is over {most} MB; use a smaller {entry.key}")
    if entry.key == "picture":
        # Imported late, so that a family with no pictures does not wait for the libraries.
        from voice_game.family.pictures import PictureError, check_picture

        try:
            check_picture(path)
        except PictureError as error:
            raise ini.error(entry.line, f"{shown} {error.cause}") from error
    return path


def _located(folder: Path, written: str) -> Path | None:
    if Path(written).is_absolute():  # As "Copy as path" gives it.
        return Path(written)
    path: Path | None = folder
    for part in re.split(r"[/\\]+", written):
        if path and part != ".":
            path = find(path, part)
    return path
