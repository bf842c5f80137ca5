"""What every export shares: the order for it, its name, and careful writing."""

import os
import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from voice_game.durable import PARTIAL, sync_folder
from voice_game.errors import GameError
from voice_game.file_lock import try_to_lock
from voice_game.log import logged
from voice_game.messages import Message, reason_of
from voice_game.stories.story import Story

SUFFIXES = ("mp3", "wav", "mp4", "html", "zip")
FOLDER = "folder"
_LONGEST_NAME_BYTES = 120
_PARTIAL_PREFIX = ".voice-game-"


@dataclass(frozen=True)
class ExportOrder:
    stories: str  # An id, "last", "week" or "all".
    kind: str  # One of SUFFIXES, or FOLDER.
    narrated: bool = False
    subtitled: bool = False
    child: str = ""  # Only the stories in which this child has a part.


def file_name(story: Story, suffix: str, marking: str) -> str:
    """A name that sorts by date, and is this story's alone."""
    return f"{safe_name(f'{story.id} {story.marked_title(marking)}')}.{suffix.lstrip('.')}"


def safe_name(text: str) -> str:
    """Letters, digits and hyphens, which suit every system, FAT32 and so every story box."""
    words = re.sub(r"[^\w'’]+", " ", unicodedata.normalize("NFC", text))
    name = "-".join(words.replace("'", "").replace("’", "").split())
    return name.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").rstrip("-")


@contextmanager
def new_file(out: Path, overwrite: bool) -> Iterator[BinaryIO]:
    """`out` appears whole when the block ends, or not at all."""
    partial = out.parent / f"{_PARTIAL_PREFIX}{secrets.token_hex(6)}{PARTIAL}"
    try:
        if out.is_dir():
            raise GameError(Message("sharing.is_a_folder", out=out))
        if not overwrite and os.path.lexists(out):
            raise FileExistsError
        _clear_killed_exports(out.parent)
        with open(partial, "xb") as file:
            try_to_lock(file)  # Another export then knows that this one is alive.
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            out.touch(exist_ok=False)  # Claims the name, which may have been taken meanwhile.
        os.replace(partial, out)
        # Some USB sticks cannot flush a folder.
        with logged("An export's folder could not be flushed", OSError):
            sync_folder(out.parent)
    except FileExistsError:
        raise GameError(Message("sharing.exists", out=out)) from None
    except OSError as error:
        raise GameError(Message("sharing.unwritable", out=out, reason=reason_of(error))) from error
    finally:
        if os.path.exists(partial):
            with logged("An unfinished export could not be removed", OSError):
                partial.unlink()


def _clear_killed_exports(folder: Path) -> None:
    for partial in folder.glob(f"{_PARTIAL_PREFIX}*{PARTIAL}"):
        with suppress(OSError):
            with open(partial, "r+b") as file:
                is_abandoned = try_to_lock(file)
            if is_abandoned:
                partial.unlink()
