"""Finds the picture or the sound that a line of tiles.ini names, and sees that it can be used.

Its libraries are imported late, so that a family with no such files does not wait for them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Literal

from voice_game.assets import LONGEST_MESSAGE_SECONDS, MESSAGE, SONG
from voice_game.errors import GameError
from voice_game.family.ini import find, folded
from voice_game.messages import Message, reason_of

FileKind = Literal["picture", "sound"]

LARGEST_MEGABYTES = {"sound": 20, "picture": 100}
LARGEST_SONG_MEGABYTES = 500  # It is read a little at a time.
LONGEST_SOUND_SECONDS = 30
PART_NAMES = {  # These name the parts of a tile, by their keys in tiles.ini.
    "picture": Message("general.picture"),
    "sound": Message("general.sound"),
    "name": Message("general.name"),
    "opening": Message("general.opening"),
}


def longest_seconds(tile_id: str) -> int:
    return LONGEST_MESSAGE_SECONDS if tile_id.startswith(MESSAGE) else LONGEST_SOUND_SECONDS


def usable_file(folder: Path, written: str, tile_id: str, key: str, thorough: bool) -> Path:
    """`key` is "picture" or "sound"."""
    shown = Message("general.quoted", text=written[:80])
    try:
        if not (path := located(folder, written)):
            raise GameError(Message("family.no_such_file", file=shown, folder=folder))
        status = path.stat()
        path.open("rb").close()
    except OSError as error:
        cause = Message("family.file_unreadable", reason=reason_of(error))
        raise GameError(Message("family.file_fault", file=shown, cause=cause)) from error
    most = LARGEST_SONG_MEGABYTES if (tile_id, key) == (SONG, "sound") else LARGEST_MEGABYTES[key]
    if status.st_size > most * 1_000_000:
        too_large = "family.picture_size" if key == "picture" else "family.sound_size"
        raise GameError(Message(too_large, file=shown, most=most))
    if key == "picture":
        _check_picture(path, shown, thorough)
    elif thorough or tile_id.startswith(MESSAGE):  # The narrator announces a message beforehand.
        _check_sound(path, tile_id, (status.st_mtime_ns, status.st_size))
    return path


def located(folder: Path, written: str) -> Path | None:
    files = (path for path in _meanings(folder, written) if path and path.is_file())
    return next((path for path in files if path.resolve().is_relative_to(folder.resolve())), None)


def _meanings(folder: Path, written: str) -> Iterator[Path | None]:
    parts = [part for part in re.split(r"[/\\]+", written) if part != "."]
    if not PureWindowsPath(written).anchor:
        yield _below(folder, parts)
        return
    # "Copy as path" gives the whole path, which is out of date once the home has moved.
    yield Path(written)
    for place, part in enumerate(parts, 1):
        if folded(part) == folded(folder.name):
            yield _below(folder, parts[place:])


def _below(folder: Path, parts: list[str]) -> Path | None:
    path: Path | None = folder
    for part in parts:
        path = path and find(path, part)
    return path


def _check_picture(path: Path, shown: str, thorough: bool) -> None:
    from voice_game.family.pictures import PictureError, check_picture, shareable_picture

    try:
        (shareable_picture if thorough else check_picture)(path)
    except PictureError as error:
        raise GameError(Message("family.file_fault", file=shown, cause=error.cause)) from error


@lru_cache(128)
def _check_sound(path: Path, tile_id: str, version: tuple[int, int]) -> None:
    from voice_game.audio.files import read_sound, stream_sound

    if tile_id == SONG:
        next(stream_sound(path))
    else:
        read_sound(path, longest=longest_seconds(tile_id))
