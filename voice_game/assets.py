"""Finds what ships with the game: in the checkout, else inside the installed package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

ART = _PACKAGE / "art"
LANGUAGES = _PACKAGE / "languages"


def _find(name: str) -> Path:
    installed = _PACKAGE / f"_{name}"
    return installed if installed.is_dir() else _PACKAGE.parent / name


SOUNDS = _find("sounds")
CATALOGUE = _find("models") / "catalogue.toml"
