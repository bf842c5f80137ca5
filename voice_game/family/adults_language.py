"""Which language the adults are written to in. It loads no more than the settings."""

from functools import lru_cache
from pathlib import Path

from voice_game import folders
from voice_game.errors import GameError
from voice_game.family.ini import files_meant_as
from voice_game.family.own_language import message_language
from voice_game.family.safe_settings import usable_settings
from voice_game.family.settings import FILE
from voice_game.log import logged


def family_language(chosen: str | None = None) -> str:
    """`chosen` overrides the settings, as `--language` does."""
    return message_language(chosen or _set_language(folders.home()))


def _set_language(home: Path) -> str | None:
    with logged("The settings cannot be looked at", OSError):
        files = map(Path.stat, files_meant_as(home, FILE))
        return _read(home, tuple((each.st_ino, each.st_mtime_ns, each.st_size) for each in files))
    return None


@lru_cache(1)
def _read(home: Path, edition: object) -> str | None:
    with logged("The settings give no language", GameError):
        return usable_settings(home).settings.language
    return None
