"""A tile or a message that an adult has begun on the page, and has not yet added.

It is kept as it is typed or recorded, since the page can lose its server at any moment.
"""

import shutil
from pathlib import Path
from typing import Literal

import msgspec

from voice_game.assets import LONGEST_MESSAGE_SECONDS
from voice_game.audio.files import read_sound
from voice_game.audio.samples import Clip
from voice_game.durable import write_durably
from voice_game.family.pictures import EncodedPicture, shareable_picture
from voice_game.family.tile_files import LARGEST_MEGABYTES, LONGEST_SOUND_SECONDS
from voice_game.family.uploads import (
    RefusalError,
    drafts_folder,
    explaining_disk_faults,
    kept_picture,
    kept_sound,
)
from voice_game.log import logged

DraftKind = Literal["tile", "message"]


class Draft:
    def __init__(self, home: Path, kind: DraftKind) -> None:
        self._home, self._folder = home, drafts_folder(home) / kind
        self._longest = LONGEST_MESSAGE_SECONDS if kind == "message" else LONGEST_SOUND_SECONDS
        self._texts = self._folder / "texts.json"
        self.picture, self.sound = self._folder / "picture", self._folder / "sound"

    def texts(self) -> dict[str, str]:
        """What was typed, by the name of its box."""
        with logged("A draft's names were not read", OSError, ValueError):
            if self._texts.exists():
                return msgspec.json.decode(self._texts.read_bytes(), type=dict[str, str])
        return {}

    def keep_texts(self, texts: dict[str, str]) -> None:
        _write(self._texts, msgspec.json.encode(texts))

    def keep_picture(self, data: bytes) -> None:
        _write(self.picture, kept_picture(self._home, data).data)

    def keep_sound(self, data: bytes) -> None:
        _write(self.sound, kept_sound(self._home, data, self._longest).data)

    def keep_recorded(self, piece: bytes, start: int) -> None:
        """The piece of a browser's recording that begins `start` bytes into it."""
        if start + len(piece) > (most := LARGEST_MEGABYTES["sound"]) * 1_000_000:
            raise RefusalError("sound_size", most=most)
        if not start:
            _write(self.sound, piece)
            return
        with explaining_disk_faults():
            if not self.sound.exists() or self.sound.stat().st_size != start:
                raise RefusalError("draft_changed")
            with open(self.sound, "ab") as file:
                file.write(piece)

    def shown(self) -> EncodedPicture:
        return shareable_picture(self.picture)

    def heard(self) -> Clip:
        return read_sound(self.sound, longest=2 * self._longest)

    def files(self) -> tuple[bytes | None, bytes | None]:
        """Its picture and its sound."""
        with explaining_disk_faults():
            picture, sound = (
                p.read_bytes() if p.exists() else None for p in (self.picture, self.sound)
            )
        return picture, sound

    def discard(self) -> None:
        with explaining_disk_faults():
            if self._folder.exists():
                shutil.rmtree(self._folder)


def _write(path: Path, data: bytes) -> None:
    with explaining_disk_faults():
        write_durably(path, data)
