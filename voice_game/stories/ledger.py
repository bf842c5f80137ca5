"""What keeps a story box in step with the shelf: each story's number, and which were deleted.

A story is known by a digest of its id, so nothing here tells of one that was deleted.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

from voice_game.durable import write_durably
from voice_game.log import logged

FILE = "story-box.json"


class BoxLedger(msgspec.Struct):
    version: int = 1
    numbers: dict[str, int] = {}  # None is ever given twice.
    deleted: set[str] = set()

    def numbered(self, oldest_first: Iterable[str]) -> dict[str, int]:
        """Returns each story's number by its id.

        Those that have no number yet get the next ones.
        """
        last, found = max(self.numbers.values(), default=0), {}
        for story_id in oldest_first:
            found[story_id] = self.numbers.setdefault(_digest(story_id), last + 1)
            last = max(last, found[story_id])
        return found

    def note_deletion(self, story_id: str) -> None:
        self.deleted.add(_digest(story_id))

    def note_return(self, story_id: str) -> None:
        self.deleted.discard(_digest(story_id))

    def was_deleted(self, story_id: str) -> bool:
        return _digest(story_id) in self.deleted

    def take_in(self, other: "BoxLedger") -> None:
        taken = set(self.numbers.values())
        self.numbers = {k: n for k, n in other.numbers.items() if n not in taken} | self.numbers
        self.deleted |= other.deleted

    def save(self, home: Path) -> None:
        if self != load_ledger(home):
            with logged("The story box's ledger was not saved", OSError):
                write_durably(home / FILE, msgspec.json.encode(self, order="deterministic"))


def load_ledger(home: Path) -> BoxLedger:
    with logged("The story box's ledger cannot be read", OSError, msgspec.DecodeError):
        if (home / FILE).exists():
            return msgspec.json.decode((home / FILE).read_bytes(), type=BoxLedger)
    return BoxLedger()


def _digest(story_id: str) -> str:
    return hashlib.sha256(story_id.encode(errors="replace")).hexdigest()[:16]
