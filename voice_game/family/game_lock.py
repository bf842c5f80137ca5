"""One game at a time in a home, since two would share one saved game and its story."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from voice_game.durable import make_private_folder
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message


@contextmanager
def only_game_in(home: Path) -> Iterator[None]:
    """The system frees the lock when its holder ends, so a killed game blocks nobody."""
    with ExitStack() as stack:
        # A home that cannot be locked cannot be written to either, which has its own message.
        with logged("The home was not locked", OSError, NotImplementedError):
            make_private_folder(home)
            try:
                stack.enter_context(FileLock(home / ".game.lock", timeout=0, mode=0o600))
            except Timeout:
                raise GameError(Message("family.another_game")) from None
        yield
