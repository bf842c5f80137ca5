"""The socket that phones connect to."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any

from voice_game.phone.address import is_private

# A browser opens six, and a few more for sockets. The game must keep files to save a story with.
MOST_CONNECTIONS_EACH, _MOST_CONNECTIONS = 32, 128


class HomeListener(socket.socket):
    """Hangs up on a caller from outside the home, even if a router forwards it, and on a flood."""

    def __init__(self, address: str, *ports: int) -> None:
        """It takes the first of `ports` that is free."""
        super().__init__()
        self._callers: list[tuple[str, socket.socket]] = []
        if sys.platform != "win32":  # There, this would let another program share the port.
            self.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        for port in ports[:-1]:
            with suppress(OSError):
                self.bind((address, port))
                break
        else:
            try:
                self.bind((address, ports[-1]))
            except OSError:
                self.close()
                raise
        self.listen()

    def accept(self) -> tuple[socket.socket, Any]:
        connection, (caller, port) = super().accept()
        self._callers = [each for each in self._callers if each[1].fileno() >= 0]
        theirs = sum(address == caller for address, _ in self._callers)
        crowded = theirs >= MOST_CONNECTIONS_EACH or len(self._callers) >= _MOST_CONNECTIONS
        if crowded or not is_private(IPv4Address(caller)):
            connection.close()
            raise ConnectionAbortedError(errno.ECONNABORTED, "refused")  # asyncio passes over it.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._callers.append((caller, connection))
        return connection, (caller, port)
