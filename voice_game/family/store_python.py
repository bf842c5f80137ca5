"""Moving a home out of the Microsoft Store's Python, whose private folder is erased with it."""

import filecmp
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from voice_game import folders
from voice_game.durable import make_private_folder, write_durably
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of

_CACHE = "Cache"  # The models, which stay where they are looked for.


def gather_earlier_homes() -> Iterator[Message]:
    """Returns sentences for the adult.

    Nothing is overwritten, and a move that is cut short carries on.
    """
    for earlier in folders.earlier_homes():
        home = folders.lasting_home()
        try:
            placed = [_move(path, earlier, home) for path in _files_in(earlier)]
        except OSError as error:
            raise GameError(
                Message(
                    "family.home_not_moved", earlier=earlier, home=home, reason=reason_of(error)
                )
            ) from error
        if placed:
            yield Message("family.home_moved", home=home)
        if not all(placed):
            yield Message("family.names_taken", folder=home / "earlier")


def _files_in(home: Path) -> list[Path]:
    entries = (entry for entry in home.iterdir() if entry.name != _CACHE)
    paths = (path for entry in entries for path in (entry, *entry.rglob("*")))
    return sorted(path for path in paths if path.is_file() and path.suffix != ".lock")


def _move(path: Path, earlier: Path, home: Path) -> bool:
    """Whether it got its own place. Any other is kept under earlier/."""
    name, tries = path.relative_to(earlier), 0
    target = home / name
    while target.exists() and not filecmp.cmp(path, target, shallow=False):
        tries += 1
        target = home / "earlier" / str(tries) / name
    make_private_folder(target.parent)
    try:
        os.replace(path, target)
    except OSError:  # It is on another drive, or open.
        write_durably(target, path.read_bytes())
        with logged("A file stays in the earlier home too", OSError):
            path.unlink()
    for folder in name.parents[:-1]:
        with suppress(OSError):  # It is not empty yet.
            (earlier / folder).rmdir()
    return not tries
