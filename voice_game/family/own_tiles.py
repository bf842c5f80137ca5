"""A family's own pictures, names, sounds and good-night messages, in tiles/tiles.ini."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from voice_game import assets, folders
from voice_game.assets import MESSAGE, OWN_PICTURE
from voice_game.errors import GameError
from voice_game.family.ini import (
    Entry,
    IniFile,
    Mistake,
    Section,
    as_key,
    files_meant_as,
    find,
    folded,
    read_ini,
    suggestion,
)
from voice_game.family.tile_files import LARGEST_MEGABYTES, usable_file
from voice_game.languages.loading import available
from voice_game.messages import Message, reason_of

FOLDER, FILE = "tiles", "tiles.ini"
MOST_TILES = 100
LONGEST_TEXT = {"name": 60, "opening": 200}
MOST_MESSAGES = 3  # All of them are played every night.
# French puts a space before a semicolon, so only # starts a comment after a value.
COMMENT_MARKS = "#"

_MOST_MISTAKES_TOLD = 10
_MESSAGE_HEADING = re.compile(r"(?:good[ -]?night from |bonne nuit (?:de |d['’]))(.+)", re.I)


@dataclass(frozen=True)
class OwnTile:
    id: str
    name: str = ""  # An empty name keeps the built-in one.
    opening: str = ""
    sound: Path | None = None
    picture: Path | None = None
    translations: Mapping[str, str] = field(default_factory=dict)  # The keys are such as name_fr.
    # For a "picture" or a "sound" that is left out, the sentence that tells the adult why.
    unusable: Mapping[str, Message] = field(default_factory=dict)

    def words_in(self, language: str) -> tuple[str, str]:
        """Its name and its opening."""
        name, opening = (self.translations.get(as_key(f"{key} {language}")) for key in LONGEST_TEXT)
        return name or self.name, opening or self.opening

    @property
    def is_new(self) -> bool:
        """A picture to add to the bag, and not a change to a built-in tile or effect."""
        return self.id.startswith(OWN_PICTURE)

    @property
    def is_message(self) -> bool:
        """A sound for the tuck-in, whose name says who it is from."""
        return self.id.startswith(MESSAGE)


@dataclass(frozen=True)
class OwnThings:
    tiles: dict[str, OwnTile]
    # These are in tiles.ini itself. A file that cannot be used is noted on its tile.
    mistakes: list[Mistake]

    @property
    def playable(self) -> dict[str, OwnTile]:
        """A message that cannot be played must not be announced."""
        return {key: tile for key, tile in self.tiles.items() if tile.sound or not tile.is_message}

    @property
    def notices(self) -> list[Message]:
        files = [sentence for tile in self.tiles.values() for sentence in tile.unusable.values()]
        return [*files, *(mistake.sentence for mistake in self.mistakes)]


def folder_in(home: Path) -> Path:
    return find(home, FOLDER) or home / FOLDER


def load_own_tiles(home: Path) -> dict[str, OwnTile]:
    return read_own_things(home).playable


def read_own_things(home: Path, *, thorough: bool = False) -> OwnThings:
    """Leaves out whatever is wrong. `thorough` decodes every file, which a game cannot wait for."""
    try:
        ini = read_ini(folder_in(home), FILE, COMMENT_MARKS, lenient=True)
        if not ini:
            refuse_if_misplaced(home)
        return things_of(ini, thorough) if ini else OwnThings({}, [])
    except OSError as error:
        trouble = Message("family.tiles_unreadable", path=error.filename, reason=reason_of(error))
    except GameError as error:
        trouble = error.message
    return OwnThings({}, [Mistake(Message("family.without_tiles", trouble=trouble))])


def refuse_if_misplaced(home: Path) -> None:
    if (misplaced := files_meant_as(home, FILE)) and not files_meant_as(folder_in(home), FILE):
        raise GameError(
            Message("family.tiles_misplaced", misplaced=misplaced[0], path=home / FOLDER)
        )


def tiles_of(ini: IniFile) -> dict[str, OwnTile]:
    """The result includes messages that lack their sound."""
    return things_of(ini).tiles


def things_of(ini: IniFile, thorough: bool = False) -> OwnThings:
    ini = replace(ini, lenient=True, mistakes=list(ini.mistakes))
    top, *sections = ini.sections
    if top.entries:
        ini.leave_out(top.lines[1:], Message("family.no_tile"))
    by_id: dict[str, list[Section]] = {}
    for section in sections:
        tile_id, messages = id_of(section.name), sum(each.startswith(MESSAGE) for each in by_id)
        if tile_id in by_id:
            by_id[tile_id].append(section)
        elif len(by_id) == MOST_TILES:
            ini.leave_out(section.lines, Message("family.too_many_tiles", most=MOST_TILES))
        elif tile_id.startswith(MESSAGE) and messages == MOST_MESSAGES:
            cause = Message("family.too_many_messages", most=MOST_MESSAGES)
            ini.leave_out(section.lines, cause)
        else:
            by_id[tile_id] = [section]
    tiles = [_tile(ini, tile_id, group, thorough) for tile_id, group in by_id.items()]
    mistakes = sorted(ini.mistakes, key=lambda mistake: mistake.lines)
    if (more := len(mistakes) - _MOST_MISTAKES_TOLD) > 1:
        mistakes[-more:] = [Mistake(Message("family.more_mistakes", path=ini.path, more=more))]
    return OwnThings({tile.id: tile for tile in tiles if tile}, mistakes)


def id_of(heading: str) -> str:
    kind = OWN_PICTURE
    if message := _MESSAGE_HEADING.fullmatch(heading):
        kind, heading = MESSAGE, message[1]
    elif (plain := re.sub("[ _]", "-", folded(heading))) in assets.sounds():
        return plain  # Every built-in tile has a sound.
    slug = "-".join(re.findall("[a-z0-9]+", folded(heading).replace("'", "")))
    # The digest keeps apart names that have the same Latin letters, or none.
    digest = hashlib.sha256(folded(heading).encode()).hexdigest()[:6]
    return kind + f"{slug[:30]}-{digest}".lstrip("-")


def _tile(ini: IniFile, tile_id: str, sections: list[Section], thorough: bool) -> OwnTile | None:
    entries, first = ini.by_key(sections), sections[0]
    texts = _texts(ini, [entry for key, entry in entries.items() if key not in LARGEST_MEGABYTES])
    message = _MESSAGE_HEADING.fullmatch(first.name)
    name, opening = texts.pop("name", ""), texts.pop("opening", "")
    if not name and tile_id not in assets.sounds():
        name = message[1] if message else first.name
        if len(name) > LONGEST_TEXT["name"]:
            lines = [line for section in sections for line in section.lines]
            ini.leave_out(lines, Message("family.name_too_long", most=LONGEST_TEXT["name"]))
            return None
    files, unusable = {}, {}
    for key in LARGEST_MEGABYTES:
        if (entry := entries.get(key)) and entry.value:
            try:
                files[key] = usable_file(ini.path.parent, entry.value, tile_id, key, thorough)
            except GameError as error:
                unusable[key] = Message(
                    "family.without_file", path=ini.path, line=entry.line, error=error
                )
        elif message and key == "sound":
            cause = Message("family.no_recording")
            unusable[key] = ini.error(first.line, cause).message
    sound, picture = files.get("sound"), files.get("picture")
    return OwnTile(tile_id, name, opening, sound, picture, texts, unusable)


def _texts(ini: IniFile, entries: list[Entry]) -> dict[str, str]:
    endings = ("", *available(folders.own_languages()))
    longest = {
        as_key(f"{k} {code}".strip()): n for k, n in LONGEST_TEXT.items() for code in endings
    }
    texts = {}
    for entry in entries:
        if (key := entry.key) not in longest:
            cure = suggestion(key, [*longest, *LARGEST_MEGABYTES])
            ini.leave_out([entry.line], Message("family.no_such_tile_key", key=key[:40], cure=cure))
        elif len(entry.value) > longest[key]:
            ini.leave_out([entry.line], Message("family.text_too_long", key=key, most=longest[key]))
        else:
            texts[key] = entry.value
    return texts
