"""Installs the models that a game began without, in a worker that gives way to the game."""

import logging
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from pathlib import Path

from voice_game.provision import registry
from voice_game.provision.building import build_once
from voice_game.provision.catalogue import Model
from voice_game.provision.fetching import hub_answers
from voice_game.provision.installing import provide
from voice_game.worker.process import ProcessWorker

_NICENESS = 15
_LONGEST_SECONDS = 24 * 3_600


class BackgroundInstaller:
    def __init__(self, offline: str) -> None:
        os.environ["HF_HUB_OFFLINE"] = offline  # Every other worker is kept from the hub.

    def install(self, late: Sequence[Model], present: Sequence[Model], models: Path) -> None:
        if hub_answers(late[0]):
            for model in late:
                provide([model], models, logging.getLogger(__name__).warning, others=present)
                if (folder := models / model.name).is_dir():
                    build_once(registry.engines()[model.engine], [folder])


@contextmanager
def installing_meanwhile(
    late: Sequence[Model], present: Sequence[Model], models: Path
) -> Iterator[Future[None]]:
    """Leaving cuts it short, and the next start carries on from there."""
    offline = os.environ.get("HF_HUB_OFFLINE", "0")
    worker = ProcessWorker("download", BackgroundInstaller, offline, niceness=_NICENESS)
    with closing(worker):
        install = BackgroundInstaller.install
        yield worker.schedule(0, _LONGEST_SECONDS, install, late, present, models)
