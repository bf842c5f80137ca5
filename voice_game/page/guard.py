"""Keeps out other web sites and other users. Every request passes through here."""

import os
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as ASGIMessage
from starlette.websockets import WebSocketClose

from voice_game.family.uploads import LARGEST_UPLOAD_MEGABYTES
from voice_game.launched import LAUNCHER_VARIABLE
from voice_game.messages import Message, worded

LARGEST_BODY_BYTES = 32_768
LONGEST_ADDRESS_BYTES = 2_048
UPLOADS = "/upload/"
LARGEST_UPLOAD_BYTES = LARGEST_UPLOAD_MEGABYTES * 1_000_000
RESTORE = "/restore"
LARGEST_RESTORE_BYTES = 200 * 10**9  # Its route must write it to the disk as it comes.

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
PRIVATE_HEADERS = {
    "content-security-policy": _POLICY,
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
}


class RequestGuard:
    def __init__(self, app: ASGIApp, host: str, secret: str, *, on_phone: bool = False) -> None:
        self._app = app
        self._host = host
        self._origin = f"{'https' if on_phone else 'http'}://{host}"
        self._root = f"/{secret}"
        self._headers, self._visits = PRIVATE_HEADERS, {"document"}
        if on_phone:  # Its own page frames the others. Older Safari counts no socket as 'self'.
            policy = _POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'").replace(
                "connect-src 'self'", f"frame-src 'self'; connect-src 'self' wss://{host}"
            )
            self._headers = {**PRIVATE_HEADERS, "content-security-policy": policy}
        elif launcher := os.environ.get(LAUNCHER_VARIABLE):  # Its page alone may frame ours.
            policy = _POLICY.replace("frame-ancestors 'none'", f"frame-ancestors {launcher}")
            self._headers = {**PRIVATE_HEADERS, "content-security-policy": policy}
            self._visits.add("iframe")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: ASGIMessage) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if refusal := self._refusal(scope):
            status, sentence = refusal
            app = PlainTextResponse(worded(sentence), status, {"connection": "close"})
            if scope["type"] == "websocket":
                app = WebSocketClose()
        await app({**scope, "root_path": self._root}, receive, send_guarded)

    def _refusal(self, scope: Scope) -> tuple[int, Message] | None:
        headers, reading = Headers(scope=scope), scope.get("method") in ("GET", "HEAD")
        origins = headers.getlist("origin")
        root = "/".join(scope["path"].split("/")[:2])
        if not (
            headers.getlist("host") == [self._host]
            and (origins == [self._origin] or (reading and not origins))
            # The browser arrives from a file, so a visit is the one thing that may cross sites.
            and (
                headers.get("sec-fetch-site", "none") in ("none", "same-origin")
                or headers.get("sec-fetch-dest") in self._visits
            )
            and secrets.compare_digest(root.encode(errors="replace"), self._root.encode())
        ):
            return 403, Message("page.private")
        if len(scope["raw_path"]) + len(scope["query_string"]) > LONGEST_ADDRESS_BYTES:
            return 414, Message("page.address_too_long")
        if "transfer-encoding" in headers:
            return 411, Message("page.length_required")
        if int(headers.get("content-length", 0)) > _largest(scope["path"].removeprefix(root)):
            return 413, Message("page.request_too_large")
        return None


def _largest(path: str) -> int:
    if path == RESTORE:
        return LARGEST_RESTORE_BYTES
    return LARGEST_UPLOAD_BYTES if path.startswith(UPLOADS) else LARGEST_BODY_BYTES
