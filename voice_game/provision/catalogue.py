"""The models that the game can use, as models/catalogue.toml lists them."""

import tomllib
from collections.abc import Sequence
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
    languages: tuple[str, ...] = ()  # None for a model that serves them all.
    on_request: bool = False
    fetched_for: tuple[str, ...] = ()  # If any are given, only these languages download it.

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def serves(self, language: str) -> bool:
        return not self.languages or language in self.languages

    def is_fetched_for(self, language: str) -> bool:
        return not self.on_request and (not self.fetched_for or language in self.fetched_for)


def read_catalogue() -> dict[str, Any]:
    return _read(assets.CATALOGUE)


@cache
def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def catalogue() -> dict[str, Model]:
    entries = read_catalogue()["models"]
    return {name: _model(name, **entry) for name, entry in entries.items()}


def _model(
    name: str,
    files: list[Any],
    languages: Sequence[str] = (),
    fetched_for: Sequence[str] = (),
    **rest: Any,
) -> Model:
    described = tuple(ModelFile(**file) for file in files)
    return Model(
        name, files=described, languages=tuple(languages), fetched_for=tuple(fetched_for), **rest
    )
