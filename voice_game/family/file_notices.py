"""What is wrong with the files that a parent edits, and which of it one press can mend."""

from pathlib import Path
from typing import Literal, NamedTuple

from voice_game.errors import GameError
from voice_game.family.adding import set_aside
from voice_game.family.near_misses import near_misses
from voice_game.family.own_language import language_mistakes
from voice_game.family.own_tiles import read_own_things
from voice_game.family.safe_settings import keep_as_read, usable_settings
from voice_game.messages import Message

# A remedy keeps the settings as they are read, leaves lines out, or chooses a tile's file again.
Remedy = Literal["settings", "lines", "file"]


class FileNotice(NamedTuple):
    sentence: Message
    remedy: Remedy | None = None


def file_notices(home: Path) -> list[FileNotice]:
    try:
        notices = [FileNotice(sentence, "settings") for sentence in usable_settings(home).notices]
    except GameError as error:
        notices = [FileNotice(error.message)]
    things = read_own_things(home)
    notices += [FileNotice(s, "file") for t in things.tiles.values() for s in t.unusable.values()]
    notices += [FileNotice(m.sentence, "lines" if m.lines else None) for m in things.mistakes]
    return notices + [FileNotice(s) for s in (*language_mistakes(), *near_misses(home))]


def mend(home: Path, notice: FileNotice) -> None:
    if notice.remedy == "settings":
        keep_as_read(home)
    elif notice.remedy == "lines":
        set_aside(home, notice.sentence)
