"""What every recogniser and voice has: how its model is unpacked, and how it is loaded."""

import importlib
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.worker.calls import InlineWorker, Worker
from voice_game.worker.process import ProcessWorker


@dataclass(frozen=True)
class EngineSetup:
    folders: tuple[Path, ...] = ()  # Its installed models are in the catalogue's order.
    language_tags: tuple[str, ...] = ()  # These are tags such as en-gb, with the best first.
    alone: bool = False  # No other engine is at work.


class Engine(Protocol):
    """Its file imports its libraries late: the game reads the class, and a worker loads it."""

    title: ClassVar[Message]  # This fills the gap in "The … crashed".
    libraries: ClassVar[tuple[str, ...]] = ()
    needs_model: ClassVar[bool] = True

    @classmethod
    def load(cls, setup: EngineSetup) -> Self: ...

    @staticmethod
    def unpack(downloaded: Path, model: Path) -> None:
        """Make the folder `model` from a folder of the catalogue's files."""
        downloaded.rename(model)

    @staticmethod
    def needs_building(model: Path) -> bool:
        """Whether an installed model lacks something that `build` derives from it."""
        return False

    @staticmethod
    def build(model: Path) -> None:
        return

    def degraded(self) -> list[Message]:
        """Sentences for the adult about anything that it is doing without."""
        return []


E = TypeVar("E", bound=Engine)


@dataclass(frozen=True)
class RunningEngine(Generic[E]):
    name: str  # The catalogue and the settings use this name.
    kind: type[E]
    setup: EngineSetup
    worker: Worker[E]


def in_a_child(
    name: str,
    kind: type[E],
    setup: EngineSetup,
    *,
    niceness: int = 0,
    single_use: Collection[Callable[..., object]] = (),
) -> RunningEngine[E]:
    worker: Worker[E] = ProcessWorker(
        kind.title, _load, kind, setup, niceness=niceness, single_use=single_use
    )
    return RunningEngine(name, kind, setup, worker)


def in_this_process(engine: E) -> RunningEngine[E]:
    worker = InlineWorker(engine.title, engine)
    return RunningEngine(engine.title, type(engine), EngineSetup(), worker)


def require_library(name: str) -> None:
    """Import it, so that a library that cannot load is never mistaken for a damaged model."""
    try:
        importlib.import_module(name)
    except (ImportError, OSError) as error:
        raise GameError(library_trouble(name, error)) from error


def library_trouble(name: str, error: Exception) -> Message:
    # The wheels need MSVCP140.dll, which they do not bring and a new Windows lacks.
    if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError):
        return Message("worker.needs_visual_cpp", name=name)
    return Message("worker.library_unloadable", name=name, kind=type(error).__name__)


def _load(kind: type[E], setup: EngineSetup) -> E:
    for library in kind.libraries:
        require_library(library)
    return kind.load(setup)
