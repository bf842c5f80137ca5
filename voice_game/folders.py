"""Where a family's files and the downloaded models live."""

import os
import sys
from pathlib import Path

import platformdirs

_APP = "voice-game"


def home() -> Path:
    """Stories, settings, the saved game and the family's own tiles."""
    if chosen := _chosen("VOICE_GAME_HOME"):
        return chosen
    return lasting_home() if _has_met_store_python() else _usual_home()


def is_store_python() -> bool:
    """Windows diverts what it writes under AppData to a folder that is erased with it."""
    return sys.platform == "win32" and "windowsapps" in sys.base_prefix.lower()


def lasting_home() -> Path:
    """Outside AppData, and outside the folders that OneDrive uploads."""
    return Path.home() / "Saved Games" / _APP


def own_homes() -> tuple[Path, Path]:
    """Where the home is unless a family chooses. Only the game writes there."""
    return _usual_home(), lasting_home()


def earlier_homes() -> list[Path]:
    """Returns the earlier home folders, whose files belong in the lasting one."""
    if _chosen("VOICE_GAME_HOME") or not _has_met_store_python():
        return []
    return [folder for folder in (*_diverted_homes(), _usual_home()) if folder.is_dir()]


def cache() -> Path:
    return platformdirs.user_cache_path(_APP, appauthor=False)


def models() -> Path:
    if chosen := _chosen("VOICE_GAME_MODELS"):
        return chosen
    usual = cache() / "models"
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


def _usual_home() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def _has_met_store_python() -> bool:
    """Once it has, every Python on the computer uses the lasting home."""
    if sys.platform != "win32":
        return False
    return is_store_python() or lasting_home().is_dir() or bool(_diverted_homes())


def _diverted_homes() -> list[Path]:
    """One for each version of Python, the latest used first."""
    pattern = f"Packages/PythonSoftwareFoundation.*/LocalCache/Local/{_APP}"
    return sorted(_usual_home().parent.glob(pattern), key=lambda home: -home.stat().st_mtime)


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None
