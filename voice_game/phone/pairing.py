"""The one-use code by which a phone gets a secret of its own."""

import secrets
import threading
import time
from collections.abc import Callable

from voice_game.events import EventReader, PairingOffered, PhonePaired
from voice_game.phone.paired import PairedPhones

PAIR = "/pair/"
CODE_SECONDS = 300


class Pairing:
    def __init__(
        self,
        phones: PairedPhones,
        host: str,
        emit: EventReader,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.phones, self.host = phones, host
        self._emit, self._now = emit, now
        self._code, self._expires = "", 0.0
        self._turn = threading.Lock()

    @property
    def url(self) -> str:
        """Empty unless a phone may pair now."""
        code = self._code
        return f"https://{self.host}{PAIR}{code}" if code and not self.has_expired else ""

    @property
    def has_expired(self) -> bool:
        """A code ran out, and was never used."""
        return bool(self._code) and self._now() >= self._expires

    @property
    def has_moved(self) -> bool:
        """No paired phone's bookmark leads here."""
        hosts = {phone.host for phone in self.phones.all()}
        return bool(hosts) and self.host not in hosts

    def offer(self) -> None:
        """In place of any earlier code."""
        with self._turn:
            self._code, self._expires = secrets.token_urlsafe(16), self._now() + CODE_SECONDS
            self._emit(PairingOffered(self.url))

    def withdraw(self) -> None:
        with self._turn:
            self._code = ""

    def redeem(self, code: str, user_agent: str) -> str | None:
        """The new phone's secret."""
        with self._turn:
            given = code.encode(errors="replace")
            if not (self.url and secrets.compare_digest(given, self._code.encode())):
                return None
            secret, self._code = self.phones.add(user_agent, self.host), ""
            self._emit(PhonePaired())
            return secret
