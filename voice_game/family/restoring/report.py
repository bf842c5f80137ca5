"""What a restore has to tell the adult."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from voice_game.errors import GameError


@dataclass
class ImportReport:
    added: list[str] = field(default_factory=list)  # Ids on the shelf.
    already_there: list[str] = field(default_factory=list)
    children: list[str] = field(default_factory=list)  # The names of those who were added.
    tiles: list[str] = field(default_factory=list)  # Likewise, with the messages.
    notices: list[str] = field(default_factory=list)  # Sentences for the adult.
    losses: list[str] = field(default_factory=list)  # Likewise, about what did not come back.

    @contextmanager
    def restoring(self, what: str) -> Iterator[None]:
        """A fault in one part costs only that part."""
        try:
            yield
        except GameError as error:
            self.losses.append(f"{what} could not be restored. {error}")
        except OSError as error:
            self.losses.append(f"{what} could not be restored ({error.strerror}).")
