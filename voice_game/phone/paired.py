"""The phones that a parent has paired. Only a digest of each one's secret is kept."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import date
from pathlib import Path

import msgspec
from filelock import FileLock

from voice_game.durable import make_private_folder, write_durably
from voice_game.log import logged

FOLDER = "phone"  # In the home. No backup takes it.
_KINDS = ("iPhone", "iPad", "Android")


class PairedPhone(msgspec.Struct, frozen=True):
    digest: str
    kind: str  # One of _KINDS, or empty.
    paired: date
    host: str  # The address and port in its bookmark.


class _PhonesFile(msgspec.Struct):
    phones: list[PairedPhone]
    version: int = 1


class PairedPhones:
    """It follows the file, so a phone that another program forgets is shut out at once."""

    def __init__(self, home: Path) -> None:
        self.folder = home / FOLDER
        self._file = self.folder / "paired.json"
        self._edition: object = None
        self._phones: list[PairedPhone] = []

    def all(self) -> list[PairedPhone]:
        """Oldest first."""
        try:
            status = self._file.stat()
        except OSError:
            return []
        if (edition := (status.st_ino, status.st_mtime_ns, status.st_size)) != self._edition:
            phones = []
            with logged("The paired phones cannot be read", OSError, ValueError):
                phones = msgspec.json.decode(self._file.read_bytes(), type=_PhonesFile).phones
            self._phones, self._edition = phones, edition
        return self._phones

    def with_secret(self, secret: str) -> PairedPhone | None:
        digest = _digest(secret)
        return next((p for p in self.all() if secrets.compare_digest(p.digest, digest)), None)

    def add(self, user_agent: str, host: str) -> str:
        """Its secret."""
        secret = secrets.token_urlsafe(24)
        kind = next((kind for kind in _KINDS if kind in user_agent), "")
        phone = PairedPhone(_digest(secret), kind, date.today(), host)
        self._change(lambda phones: [*phones, phone])
        return secret

    def forget(self, *digests: str) -> None:
        self._change(lambda phones: [phone for phone in phones if phone.digest not in digests])

    def _change(self, changed: Callable[[list[PairedPhone]], list[PairedPhone]]) -> None:
        make_private_folder(self.folder)
        with FileLock(self.folder / ".paired.lock", mode=0o600):
            write_durably(self._file, msgspec.json.encode(_PhonesFile(changed(self.all()))))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
