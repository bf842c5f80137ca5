"""The models that the game can use, as models/catalogue.toml lists them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from voice_game import assets


@dataclass(frozen=True)
class ModelFile:
    path: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name


@dataclass(frozen=True)
class Model:
    name: str
    engine: str
    repository: str
    revision: str
    licence: str
    files: tuple[ModelFile, ...]
    language: str = ""  # Empty for a model that serves them all.
    on_request: bool = False


def read_catalogue() -> dict[str, Any]:
    return _read(assets.CATALOGUE)


@cache
def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def catalogue() -> dict[str, Model]:
    entries = read_catalogue()["models"]
    return {
        name: Model(name, **{**entry, "files": tuple(ModelFile(**f) for f in entry["files"])})
        for name, entry in entries.items()
    }
