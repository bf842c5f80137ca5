"""Files that look meant as settings.ini or tiles.ini, and that the game does not read."""

import difflib
import re
from collections.abc import Iterator
from pathlib import Path

from voice_game.family import own_tiles, settings
from voice_game.family.ini import files_meant_as, folded
from voice_game.log import logged
from voice_game.messages import Message

# No ending, a text file's, or a slip of the finger in "ini". An editor's own backup is none.
_TEXT_FILE = re.compile(r"[^.]+|[^.].*\.(txt|cfg|conf|config|toml|[in]{2,4}t?)( ?\(\d+\)| \d+)?")
_LIKENESS = 0.8


def near_misses(home: Path) -> list[Message]:
    """Returns a sentence for the adult about each file whose name is nearly right."""
    sentences: list[Message] = []
    with logged("The home was not searched for misnamed files", OSError):
        tiles = own_tiles.folder_in(home)
        files = list(_text_files(home))
        # A tiles.ini in the home has its own sentence, unless there is one in its place too.
        told = [] if files_meant_as(tiles, own_tiles.FILE) else files_meant_as(home, own_tiles.FILE)
        for right in (home / settings.FILE, tiles / own_tiles.FILE):
            known = (*files_meant_as(right.parent, right.name), *told)
            sentences += [
                Message("family.near_miss", path=path, right=right)
                for path in files
                if path not in known and _resembles(path, right.stem)
            ]
    return sentences


def _text_files(home: Path) -> Iterator[Path]:
    for entry in sorted(home.glob("*")):
        inside = sorted(entry.glob("*")) if _resembles(entry, own_tiles.FOLDER) else []
        for path in (entry, *inside):
            if _TEXT_FILE.fullmatch(folded(path.name)) and path.is_file():
                yield path


def _resembles(path: Path, stem: str) -> bool:
    words = re.findall("[a-z]+", folded(path.name))
    return bool(difflib.get_close_matches(stem, words, 1, _LIKENESS))
