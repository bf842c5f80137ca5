"""What a restore has to tell the adult."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from voice_game.errors import GameError
from voice_game.messages import Message, reason_of


@dataclass
class ImportReport:
    added: list[str] = field(default_factory=list)  # These are the added stories' ids on the shelf.
    already_there: list[str] = field(default_factory=list)
    children: list[str] = field(default_factory=list)  # The names of those who were added.
    # These are the tiles and messages that were added.
    tiles: list[str] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)  # Sentences for the adult.
    # These tell the adult what did not come back.
    losses: list[Message] = field(default_factory=list)

    @contextmanager
    def restoring(self, what: str) -> Iterator[None]:
        """A fault in one part costs only that part."""
        try:
            yield
        except GameError as error:
            self.losses.append(Message("restoring.failed", what=what, error=error))
        except OSError as error:
            self.losses.append(
                Message("restoring.failed_on_disk", what=what, reason=reason_of(error))
            )
