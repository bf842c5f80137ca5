"""Finds what ships with the game: in the checkout, else inside the installed package.

A game, a story world and storytelling each keep their own `art/`, `sounds/` and `words/`.
"""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ART = PACKAGE / "art"
LANGUAGES = PACKAGE / "languages"


def _find(name: str) -> Path:
    installed = PACKAGE / f"_{name}"
    return installed if installed.is_dir() else PACKAGE.parent / name


SOUNDS = _find("sounds")
CATALOGUE = _find("models") / "catalogue.toml"


def content_folders() -> list[Path]:
    return sorted(words.parent for words in PACKAGE.glob("**/words") if words.is_dir())


def pictures() -> dict[str, Path]:
    folders = (PACKAGE, *content_folders())
    return {path.stem: path for folder in folders for path in folder.glob("art/*.svg")}


def sounds() -> dict[str, Path]:
    folders = (SOUNDS, *(folder / "sounds" for folder in content_folders()))
    return {path.stem: path for folder in folders for path in folder.glob("*.flac")}
