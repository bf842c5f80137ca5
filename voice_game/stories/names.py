"""The names of story folders and sound files. Both carry their order, so no clock is trusted."""

import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

TITLE = -1  # Stands for a sentence's index where the recording is of the title.

_ID = re.compile(r"([0-9]{8}-[0-9]{6})-[0-9a-f]{4,12}")
_SOUND_STEM = r"([0-9]{2,6}|title)-([0-9]{1,6})-[0-9a-f]{4}(-cue)?"
_SOUND = re.compile(rf"{_SOUND_STEM}\.flac")
_SOUND_COPY = re.compile(rf"(?<![0-9])({_SOUND_STEM}).*\.flac")
_PLACEHOLDER = re.compile(r"\.(.+)\.icloud")


class SoundName(NamedTuple):
    sentence: int
    number: int
    is_cue: bool


def is_id(name: str) -> bool:
    return _ID.fullmatch(name) is not None


def share_an_id(one: str, other: str) -> bool:
    """As a story's folder and its copies do, whatever was added to their names."""
    first, second = _ID.search(one), _ID.search(other)
    return first is not None and second is not None and first[0] == second[0]


def evicted(name: str) -> str:
    """If this is a placeholder that iCloud left on moving a file off the disk, that file."""
    match = _PLACEHOLDER.fullmatch(name)
    return match[1] if match else ""


def newest_first(names: Iterable[str]) -> list[str]:
    """Folders that somebody renamed come last."""
    return sorted(names, key=lambda name: (is_id(name), name), reverse=True)


def time_of(story_id: str) -> datetime | None:
    if match := _ID.match(story_id):
        with suppress(ValueError):
            return datetime.strptime(match[1], "%Y%m%d-%H%M%S")
    return None


def new_id(now: datetime, taken: Iterable[str]) -> str:
    """An id that sorts after all of `taken`, even if the clock has gone back."""
    stamp = now.replace(tzinfo=None)
    times = (time_of(name) for name in newest_first(taken))
    if latest := next((time for time in times if time and time.year < datetime.max.year), None):
        stamp = max(stamp, latest + timedelta(seconds=1))
    return id_at(stamp, secrets.token_hex(2))


def id_at(time: datetime, mark: str) -> str:
    return f"{time.year:04}{time:%m%d-%H%M%S}-{mark}"


def take_of(file: str) -> SoundName | None:
    if not (match := _SOUND.fullmatch(file)):
        return None
    index = TITLE if match[1] == "title" else int(match[1])
    return SoundName(index, int(match[2]), bool(match[3]))


def sound_copied_as(file: str) -> str:
    """The recording that `file` is, or that a sync tool named it after; else empty."""
    match = _SOUND_COPY.search(file)
    return f"{match[1]}.flac" if match else ""


def new_sound(index: int, taken: Iterable[str], *, cue: bool = False) -> str:
    """The random part tells this take from a deleted one that had the same number."""
    numbers = [take.number for take in map(take_of, taken) if take and take.sentence == index]
    number = max(numbers, default=0) + 1
    place = "title" if index == TITLE else f"{index:02}"
    return f"{place}-{number}-{secrets.token_hex(2)}{'-cue' if cue else ''}.flac"
