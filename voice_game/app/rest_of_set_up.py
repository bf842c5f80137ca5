"""The models that a game can begin without arrive while it is played."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial

from voice_game import folders
from voice_game.app.household import Household
from voice_game.errors import GameError
from voice_game.launched import LAUNCHER_VARIABLE
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.output import tell_adult
from voice_game.provision.background import installing_meanwhile


@contextmanager
def rest_of_set_up(household: Household) -> Iterator[Callable[[], None]]:
    """Gives a function that waits until they have arrived."""
    engines = [each.engines for each in household.in_every_language]
    late = list(dict.fromkeys(model for each in engines for model in each.postponed_models()))
    if not late:
        yield lambda: None
        return
    with installing_meanwhile(late, engines[0].present_models(), folders.models()) as installed:
        yield partial(_wait_for, installed)


def _wait_for(installed: Future[None]) -> None:
    # The icon would open its page for this, and light up the bedroom.
    if not installed.done() and LAUNCHER_VARIABLE not in os.environ:
        tell_adult(Message("first_evening.finishing"))
    with logged("A postponed model was not installed", GameError):
        installed.result()
