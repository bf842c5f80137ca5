"""A story as one sound file, and the careful writing that every export shares."""

import os
import re
import secrets
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from voice_game.audio.files import encode
from voice_game.audio.samples import Clip
from voice_game.durable import PARTIAL, sync_folder
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.stories.story import Story

_LONGEST_TITLE_BYTES = 120
_PARTIAL_PREFIX = ".voice-game-"


def export_sound(story: Story, clip: Clip, out: Path, overwrite: bool = False) -> None:
    """`clip` is the story's read-back. `out` ends in .mp3 or .wav."""
    if out.suffix.lower() not in (".mp3", ".wav"):
        raise GameError(f"A story's sound cannot be saved as {out.name}; end it in .mp3 or .wav.")
    tellers = dict.fromkeys(each.teller_name for each in story.sentences if each.teller_name)
    tags = {
        "title": story.title,
        "artist": ", ".join(tellers),
        "album": "voice-game",
        "genre": "Audiobook",
        "date": story.created[:10],
    }
    tags = {name: line for name, text in tags.items() if (line := _printable(text))}
    with new_file(out, overwrite) as file:
        file.write(encode(clip, out.suffix, tags=tags))


def file_name(story: Story, suffix: str) -> str:
    """A name that suits every system and story box, sorts by date, and is this story's alone."""
    words = re.sub(r"[^\w'’]+", " ", unicodedata.normalize("NFC", f"{story.id} {story.title}"))
    name = "-".join(words.replace("'", "").replace("’", "").split())
    name = name.encode()[:_LONGEST_TITLE_BYTES].decode(errors="ignore").rstrip("-")
    return f"{name}.{suffix.lstrip('.')}"


@contextmanager
def new_file(out: Path, overwrite: bool) -> Iterator[BinaryIO]:
    """`out` appears whole when the block ends, or not at all."""
    partial = out.parent / f"{_PARTIAL_PREFIX}{secrets.token_hex(6)}{PARTIAL}"
    try:
        if out.is_dir():
            raise GameError(f"{out} is a folder; give the name of a file.")
        if not overwrite and os.path.lexists(out):
            raise FileExistsError
        _clear_killed_exports(out.parent)
        with open(partial, "xb") as file:
            with logged("An export could not be locked", OSError):  # As on some network folders.
                _lock(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            out.touch(exist_ok=False)  # Claims the name, which may have been taken meanwhile.
        os.replace(partial, out)
        with logged("An export's folder could not be flushed", OSError):  # As on some sticks.
            sync_folder(out.parent)
    except FileExistsError:
        raise GameError(f"{out} already exists; choose another name or add --force.") from None
    except OSError as error:
        raise GameError(
            f"{out} cannot be written ({error.strerror}); "
            "choose a folder that exists, is writable and has room."
        ) from error
    finally:
        if os.path.exists(partial):
            with logged("An unfinished export could not be removed", OSError):
                partial.unlink()


def _clear_killed_exports(folder: Path) -> None:
    for partial in folder.glob(f"{_PARTIAL_PREFIX}*{PARTIAL}"):
        with suppress(OSError):  # Another export is still writing it.
            with open(partial, "r+b") as file:
                _lock(file)
            partial.unlink()


def _lock(file: BinaryIO) -> None:
    """Until it is closed or its process dies. Windows never removes an open file anyway."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _printable(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())
