"""A web address that leads this user's browser to the page, and does not hold the page's secret.

A file would do the same, but opens in whichever program edits HTML. On Linux anyone can read the
browser's command line, so the door asks the kernel whose connection it is. On macOS the address
is passed through a pipe, and on Windows a command line is private.
"""

import os
import secrets
import sys
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Self

_LOOPBACK = "127.0.0.1"
_LOOPBACK_IN_TABLES = ("0100007F", "0000000000000000FFFF00000100007F")
_ROOT = 0


class Door(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, url: str) -> None:
        super().__init__((_LOOPBACK, 0), _Knock)
        self.url, self.path = url, f"/{secrets.token_urlsafe(24)}"
        self.address = f"http://{_LOOPBACK}:{self.server_address[1]}{self.path}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.1], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Knock(BaseHTTPRequestHandler):
    server: Door
    timeout = 30

    def do_GET(self) -> None:
        knows = secrets.compare_digest(self.path.encode(), self.server.path.encode())
        if knows and _is_ours(self.client_address[1], self.server.server_address[1]):
            self.send_response(303)
            self.send_header("location", self.server.url)
        else:
            self.send_response(403)
        self.send_header("cache-control", "no-store")
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *_: object) -> None:
        """Nothing is logged, since a request holds the door's code."""


def _is_ours(from_port: int, to_port: int) -> bool:
    if sys.platform != "linux":
        return True
    ends = {(f"{host}:{from_port:04X}", f"{host}:{to_port:04X}") for host in _LOOPBACK_IN_TABLES}
    tables = (table.read_text() for table in Path("/proc/net").glob("tcp*"))
    sockets = (row.split() for table in tables for row in table.splitlines()[1:])
    # A socket that has been closed is listed as root's, but has no inode.
    owners = {int(row[7]) for row in sockets if (row[1], row[2]) in ends and row[9] != "0"}
    return bool(owners) and owners <= {os.getuid(), _ROOT}
