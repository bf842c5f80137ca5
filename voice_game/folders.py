"""Where a family's files and the downloaded models live."""

import os
import sys
from pathlib import Path

import platformdirs

_APP = "voice-game"


def home() -> Path:
    """Stories, settings, the saved game and the family's own tiles."""
    return _chosen("VOICE_GAME_HOME") or platformdirs.user_data_path(_APP, appauthor=False)


def models() -> Path:
    if chosen := _chosen("VOICE_GAME_MODELS"):
        return chosen
    usual = platformdirs.user_cache_path(_APP, appauthor=False) / "models"
    if sys.platform == "win32" and not str(usual).isascii():
        # Vosk cannot open a path with accents on Windows.
        return platformdirs.site_data_path(_APP, appauthor=False) / "models"
    return usual


def speech_cache() -> Path:
    """The narrator's stock lines. Names, titles and captions never go here."""
    return models() / "speech"


def family_speech(home: Path) -> Path:
    return home / "speech"


def own_languages() -> Path:
    return home() / "languages"


def log_file() -> Path:
    return home() / "log" / "voice-game.log"


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None
