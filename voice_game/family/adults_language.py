"""Which language the adults are written to in. It loads no more than the settings."""

import tomllib
from functools import lru_cache
from pathlib import Path

from voice_game import folders
from voice_game.errors import GameError
from voice_game.family.ini import files_meant_as
from voice_game.family.safe_settings import usable_settings
from voice_game.family.settings import FILE
from voice_game.languages.system import system_language
from voice_game.log import logged
from voice_game.messages import ENGLISH, has_messages
from voice_game.text import text_from


def family_language(chosen: str | None = None) -> str:
    """One that we have messages in. `chosen` overrides the settings, as `--language` does."""
    code = chosen or _set_language(folders.home()) or system_language()
    code = code if has_messages(code) else _extended_by(code)
    return code if has_messages(code) else ENGLISH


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


def _extended_by(code: str) -> str:
    """The language of ours that a family's own one builds on."""
    for path in sorted((folders.own_languages() / code).glob("*.toml")):
        with logged("A language file cannot be read", OSError, ValueError, AttributeError):
            own = tomllib.loads(text_from(path.read_bytes()) or "")
            if extends := own.get("language", {}).get("extends"):
                return str(extends)
    return ENGLISH
