"""The names that stories still know a child by, after a new name or a removal.

Only digests are stored, so that the file adds no name to those in the stories.
"""

import hashlib
from pathlib import Path

import msgspec

from voice_game.durable import write_durably
from voice_game.errors import GameError
from voice_game.family.ini import folded
from voice_game.log import logged
from voice_game.messages import Message, reason_of

FILE = "former-names.json"


def name_digest(name: str) -> str:
    return hashlib.sha256(folded(name).encode(errors="replace")).hexdigest()[:16]


class FormerNames(msgspec.Struct):
    version: int = 1
    earlier: dict[str, set[str]] = {}  # Each present name leads to that child's earlier ones.
    # These are the names of children who were removed while they were not played back.
    unplayed: set[str] = set()

    def of(self, name: str) -> set[str]:
        """Returns the digests of a child's earlier names, and of the present one."""
        return {name_digest(name), *self.earlier.get(name_digest(name), ())}

    def note_rename(self, name: str, new_name: str) -> None:
        known = self.of(name) | self.of(new_name)
        self.earlier.pop(name_digest(name), None)
        self.earlier[name_digest(new_name)] = known

    def note_removal(self, name: str, *, played_back: bool) -> None:
        if played_back:
            self.unplayed -= self.of(name)
        else:
            self.unplayed |= self.of(name)
        self.earlier.pop(name_digest(name), None)

    def take_in(self, other: "FormerNames") -> None:
        self.unplayed |= other.unplayed
        for name, earlier in other.earlier.items():
            self.earlier.setdefault(name, set()).update(earlier)

    def save(self, home: Path) -> None:
        if self == load_former_names(home):
            return
        try:
            write_durably(home / FILE, msgspec.json.encode(self, order="deterministic"))
        except OSError as error:
            raise GameError(
                Message("family.unsaved", path=home / FILE, reason=reason_of(error))
            ) from error


def load_former_names(home: Path) -> FormerNames:
    with logged("The former names cannot be read", OSError, msgspec.DecodeError):
        if (home / FILE).exists():
            return msgspec.json.decode((home / FILE).read_bytes(), type=FormerNames)
    return FormerNames()
