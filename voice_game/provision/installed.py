"""Which models are on this computer and can be run by it."""

import importlib.util
from pathlib import Path

from voice_game.provision import registry
from voice_game.provision.catalogue import Model, catalogue
from voice_game.worker.engine import Engine


def can_run(engine: type[Engine]) -> bool:
    """Not every library has a build for every computer."""
    return all(importlib.util.find_spec(library) for library in engine.libraries)


def models_of(engine: str, language: str) -> list[Model]:
    return [m for m in catalogue().values() if m.engine == engine and m.serves(language)]


def wanted_models(language: str, ears: str, voice: str) -> list[Model]:
    return [
        model
        for name, engine in registry.engines(ears, voice).items()
        if can_run(engine)
        for model in models_of(name, language)
        if model.is_fetched_for(language)
    ]


def is_any_installed(models: Path) -> bool:
    return any((models / name).is_dir() for name in catalogue())


def model_folders(models: Path, engine: str, language: str) -> tuple[Path, ...]:
    """A folder that a family put there by hand, such as vosk-de, counts as much as a listed one."""
    names = [*(model.name for model in models_of(engine, language)), f"{engine}-{language}"]
    return tuple(models / name for name in dict.fromkeys(names) if (models / name).is_dir())
