"""A photo or a sound from the page, as it is kept: only its pixels, or only its sound.

The file that a phone made can say where a family lives.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from voice_game.audio.files import encode, joined, read_sound, stream_sound
from voice_game.audio.samples import Clip
from voice_game.durable import make_private_folder
from voice_game.errors import GameError
from voice_game.family.own_tiles import folder_in
from voice_game.family.pictures import MOST_MEGAPIXELS, PictureError, shareable_picture
from voice_game.family.tile_files import LARGEST_MEGABYTES, LONGEST_SOUND_SECONDS
from voice_game.log import logged
from voice_game.messages import Message, reason_of

LARGEST_UPLOAD_MEGABYTES = max(LARGEST_MEGABYTES.values())

_SILENT_PEAK = 0.001  # -60 dB.
_STORED_RATE = 48_000  # At most, which keeps the longest message within a sound's megabytes.
_SLACK_SECONDS = 0.25  # Encoders pad a recording of exactly the longest length.
_INCOMING = "incoming"


class RefusalError(GameError):
    """The page has a sentence for each `reason` in each language, as `refused_REASON`."""

    def __init__(self, reason: str, **values: object) -> None:
        super().__init__(Message("family.refused", reason=reason))
        self.reason, self.values = reason, values


class KeptFile(NamedTuple):
    ending: str
    data: bytes


def drafts_folder(home: Path) -> Path:
    return folder_in(home) / ".drafts"


def kept_picture(home: Path, data: bytes) -> KeptFile:
    with _as_file(home, data, "picture", LARGEST_MEGABYTES["picture"]) as path:
        try:
            return shareable_file(path, "picture")
        except PictureError as error:
            raise RefusalError("picture", most=MOST_MEGAPIXELS) from error


def kept_sound(home: Path, data: bytes, longest: float) -> KeptFile:
    """Reading stops as soon as it is too long."""
    clips, seconds = [], 0.0
    with _as_file(home, data, "sound", LARGEST_MEGABYTES["sound"]) as path:
        for clip in _clips(path):
            clips.append(clip)
            if (seconds := seconds + clip.seconds) > longest + _SLACK_SECONDS:
                break
    if seconds > longest + _SLACK_SECONDS:
        raise RefusalError("length", most=longest)
    whole = joined(clips)
    if abs(whole.samples).max() < _SILENT_PEAK:
        raise RefusalError("silence")
    rate = min(whole.rate, _STORED_RATE)
    return KeptFile("flac", encode(Clip(whole.at(rate)[: int(longest * rate)], rate), "flac"))


def kept_song(home: Path, data: bytes) -> KeptFile:
    """As it is, since it may last for hours."""
    with _as_file(home, data, "sound", LARGEST_UPLOAD_MEGABYTES) as path:
        next(_clips(path))
    return KeptFile("song", data)


def shareable_file(path: Path, key: str) -> KeptFile:
    """`key` is "picture" or "sound"."""
    if key == "sound":
        return KeptFile("flac", encode(read_sound(path, longest=LONGEST_SOUND_SECONDS), "flac"))
    picture = shareable_picture(path)
    return KeptFile(picture.media_type.removeprefix("image/"), picture.data)


def erase_interrupted_upload(home: Path) -> None:
    if left := list(drafts_folder(home).glob(f"{_INCOMING}-*")):
        with logged("An upload was not erased", OSError), suppress(Timeout), _lock(home, 0):
            for path in left:
                path.unlink(missing_ok=True)


@contextmanager
def explaining_disk_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GameError(Message("family.upload_unsaved", reason=reason_of(error))) from error


def _clips(path: Path) -> Iterator[Clip]:
    try:
        yield from stream_sound(path)
    except GameError as error:
        raise RefusalError("sound") from error


@contextmanager
def _as_file(home: Path, data: bytes, kind: str, megabytes: int) -> Iterator[Path]:
    """Not in the system's temporary folder, where a kill would leave it out of our reach."""
    if len(data) > megabytes * 1_000_000:
        raise RefusalError(f"{kind}_size", most=megabytes)
    with explaining_disk_faults():
        make_private_folder(drafts_folder(home))
        with _lock(home, -1):
            path = drafts_folder(home) / f"{_INCOMING}-{secrets.token_hex(6)}"
            try:
                path.write_bytes(data)
                yield path
            finally:
                path.unlink(missing_ok=True)


def _lock(home: Path, timeout: float) -> FileLock:
    return FileLock(folder_in(home) / ".upload.lock", timeout=timeout, mode=0o600)
