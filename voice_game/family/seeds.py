"""The next evening's seed, drawn in advance so that its lines can be rendered in advance."""

import secrets
from pathlib import Path

from voice_game.durable import write_durably
from voice_game.log import logged

_FILE = "next-seed"


def coming_seed(home: Path) -> int:
    """The evenings after it have the numbers after it."""
    if (home / _FILE).exists():
        with logged("The next seed cannot be read", OSError, ValueError):
            return int((home / _FILE).read_bytes())
    return _keep(home, secrets.randbits(32))


def take_seed(home: Path) -> int:
    return _keep(home, coming_seed(home) + 1) - 1


def _keep(home: Path, seed: int) -> int:
    with logged("The next seed cannot be kept", OSError):
        write_durably(home / _FILE, b"%d" % seed)
        return seed
    return secrets.randbits(32)  # Without a random seed, every evening would be the same.
