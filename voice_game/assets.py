"""Finds what ships with the game: in the checkout, else inside the installed package.

A game, a story world and storytelling each keep their own `art/`, `sounds/` and `words/`.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ART = PACKAGE / "art"
LANGUAGES = PACKAGE / "languages"


def _find(name: str) -> Path:
    installed = PACKAGE / f"_{name}"
    return installed if installed.is_dir() else PACKAGE.parent / name


SOUNDS = _find("sounds")
SONG = "lullaby"  # The one sound that a family may replace with a long recording.
# How the ids start of a family's added pictures, and of their good-night messages.
OWN_PICTURE, MESSAGE = "own-", "message-"
LONGEST_MESSAGE_SECONDS = 120
OWN_MODELS = _find("models")  # Downloaded models are elsewhere, in `folders.models()`.
CATALOGUE = OWN_MODELS / "catalogue.toml"
MANUAL = _find("docs")


def files(pattern: str) -> list[Path]:
    """What matches in the package's own folder, then in each game's, world's and the like."""
    return [path for folder in _content_folders() for path in sorted(folder.glob(pattern))]


@cache
def pictures() -> Mapping[str, Path]:
    return {path.stem: path for path in files("art/*.svg")}


@cache
def sounds() -> Mapping[str, Path]:
    return {path.stem: path for path in (*SOUNDS.glob("*.flac"), *files("sounds/*.flac"))}


@cache
def _content_folders() -> tuple[Path, ...]:
    found = (*PACKAGE.glob("*/words"), *PACKAGE.glob("*/*/words"))
    return PACKAGE, *sorted(words.parent for words in found)
