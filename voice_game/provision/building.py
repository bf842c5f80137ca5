"""Builds what an engine derives from an installed model. This downloads nothing."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from voice_game.log import logged
from voice_game.provision.checksums import has_checksums, is_damaged, record_checksums
from voice_game.worker.engine import Engine


def lock_of(model: Path) -> AbstractContextManager[object]:
    """Each has its own, so that a game does not wait for the download of another."""
    from filelock import FileLock

    return FileLock(model.with_name(f".{model.name}.lock"))


def build_once(engine: type[Engine], models: Sequence[Path]) -> None:
    """What is built joins the model's checksums, so `setup` repairs it as it does the rest."""
    for model in filter(engine.needs_building, models):
        # With a full disk or a damaged model the evening goes on, and loading tells the adult.
        with (
            logged("A model cannot be built", Exception),
            lock_of(model),
        ):
            if engine.needs_building(model) and not is_damaged(model):
                engine.build(model)
                if has_checksums(model):  # A family may change a folder that they put there.
                    record_checksums(model)
