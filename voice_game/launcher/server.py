"""Serves the launcher's page, on loopback only and to nobody who lacks its secret."""

import json
import re
import secrets
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any, Self

from voice_game import assets
from voice_game.launcher.command_run import ACTIVITIES

STATIC = Path(__file__).parent / "static"
_TABLES_STATIC = assets.PACKAGE / "page" / "static"
_FILES = {
    "": (STATIC / "launcher.html", "text/html"),
    "launcher.js": (STATIC / "launcher.js", "text/javascript"),
    "check.js": (STATIC / "check.js", "text/javascript"),
    "launcher.css": (STATIC / "launcher.css", "text/css"),
    "icon.svg": (STATIC / "icon.svg", "image/svg+xml"),
    "light.js": (_TABLES_STATIC / "light.js", "text/javascript"),
    "light.css": (_TABLES_STATIC / "light.css", "text/css"),
}
_CHOICE = re.compile(r"choose/([a-z]+)/([0-9]{1,3})")
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; frame-src http://127.0.0.1:*; base-uri 'none'; frame-ancestors 'none'"
    ),
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


class LauncherServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(
        self,
        state: Callable[[bool], dict[str, Any]],
        start: Callable[[str], None],
        stop: Callable[[], None],
        choose: Callable[[str, int], None],
        words: dict[str, str],
    ) -> None:
        """`state` is told whether the page that asks can be seen."""
        super().__init__(("127.0.0.1", 0), _LauncherRequest)
        self.state, self.start, self.stop, self.words = state, start, stop, words
        self.choose = choose
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.secret = secrets.token_urlsafe(24)
        self.origin = f"http://{self.host}"
        self.url = f"{self.origin}/{self.secret}/"
        self.serving = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        self.serving.set()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _LauncherRequest(BaseHTTPRequestHandler):
    server: LauncherServer
    timeout = 30

    def do_GET(self) -> None:
        name = self._name()
        if name in _FILES:
            file, kind = _FILES[name]
            self._reply(200, file.read_bytes(), kind)
        elif name == "words":
            self._reply(200, json.dumps(self.server.words).encode())
        elif name in ("state/visible", "state/hidden"):
            state = self.server.state(name == "state/visible")
            language = self.server.words.get("language")
            self._reply(200, json.dumps({**state, "language": language}).encode())
        else:
            self._reply(403)

    def do_POST(self) -> None:
        name = self._name() if self.headers["origin"] == self.server.origin else None
        if name == "stop":
            self.server.stop()
        elif name and name in ACTIVITIES:
            self.server.start(name)
        elif name and (choice := _CHOICE.fullmatch(name)):
            self.server.choose(choice[1], int(choice[2]))
        else:
            return self._reply(403)
        return self._reply(204)

    def log_message(self, *_: object) -> None:
        """A request holds the secret."""

    def _name(self) -> str | None:
        """What was asked for; None if by a stranger."""
        secret, _, name = self.path.removeprefix("/").partition("/")
        knows = secrets.compare_digest(secret.encode(), self.server.secret.encode())
        return name if knows and self.headers["host"] == self.server.host else None

    def _reply(self, status: int, body: bytes = b"", kind: str = "application/json") -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "content-type": f"{kind}; charset=utf-8"}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
