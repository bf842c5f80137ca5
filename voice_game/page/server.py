"""Serves the page from a thread of its own, on loopback only."""

from __future__ import annotations

import secrets
import socket
import threading
from typing import TYPE_CHECKING, Any

from voice_game.errors import GameError
from voice_game.messages import Message, reason_of
from voice_game.page.state import PageState

if TYPE_CHECKING:
    from starlette.types import ASGIApp
    from uvicorn import Config, Server

    from voice_game.page.services import PageServices

LOOPBACK = "127.0.0.1"
_LONGEST_HEAD_BYTES = 16_384
_FIRST_SOUND_SECONDS = 2.0
FAREWELL_SECONDS = 1


class PageServer:
    """The address works at once: a request waits in the socket until the server has loaded."""

    def __init__(self, services: PageServices, live: PageState) -> None:
        try:
            self._socket = socket.create_server((LOOPBACK, 0))
        except OSError as error:
            raise GameError(
                Message("page.cannot_serve", reason=reason_of(error), address=LOOPBACK)
            ) from error
        self._host = f"{LOOPBACK}:{self._socket.getsockname()[1]}"
        # In the path, since a cookie would go to every other port on this computer too.
        self._secret = secrets.token_urlsafe(24)
        self.url = f"http://{self._host}/{self._secret}/"
        self.read = live.read
        self.serving = threading.Event()
        self._services, self._live = services, live
        self._server: Server | None = None
        self._thread = threading.Thread(target=self._serve, name="table", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._live.close()
        if self._server:
            self._server.should_exit = True
        self._thread.join(2 * FAREWELL_SECONDS)

    def _serve(self) -> None:
        with self._socket:
            if self._live.has_game:  # Importing would compete with the game's greeting.
                self._live.sounded.wait(_FIRST_SOUND_SECONDS)
            import uvicorn

            from voice_game.page.app import build_app
            from voice_game.page.guard import RequestGuard

            app = RequestGuard(build_app(self._services, self._live), self._host, self._secret)
            self._server = uvicorn.Server(quiet_config(app))
            if not self._live.closed:
                self.serving.set()
                self._server.run([self._socket])


def quiet_config(app: ASGIApp, **more: Any) -> Config:
    """It logs nothing, since every address holds a secret."""
    import uvicorn

    return uvicorn.Config(
        app,
        loop="asyncio",
        http="h11",
        lifespan="off",
        log_config=None,
        log_level="critical",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        h11_max_incomplete_event_size=_LONGEST_HEAD_BYTES,
        timeout_graceful_shutdown=FAREWELL_SECONDS,
        **{"ws": "none", **more},
    )
