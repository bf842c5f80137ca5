"""Which models are on this computer and can be run by it."""

import importlib.util
from pathlib import Path

from voice_game.provision.catalogue import Model, catalogue

_LIBRARY = {"whisper": "ctranslate2", "vosk": "vosk", "piper": "piper"}


def can_run(kind: str) -> bool:
    """Not every library has a build for every computer."""
    return importlib.util.find_spec(_LIBRARY[kind]) is not None


def wanted_models(language: str, ears: str, voice: str) -> list[Model]:
    kinds = {"whisper", "vosk"} if ears == "both" else {ears}
    kinds |= {"piper"} if voice == "natural" else set()
    return [
        model
        for model in catalogue().values()
        if model.kind in kinds and model.language in ("", language) and can_run(model.kind)
        if not model.on_request
    ]


def whisper_folders(models: Path) -> list[Path]:
    names = (model.name for model in catalogue().values() if model.kind == "whisper")
    return [models / name for name in names if (models / name).is_dir() and can_run("whisper")]


def language_folder(models: Path, kind: str, language: str) -> Path | None:
    """A folder that a family put there by hand counts as much as one from the catalogue."""
    folder = models / f"{kind}-{language}"
    return folder if folder.is_dir() and can_run(kind) else None
