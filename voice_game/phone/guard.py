"""Lets in paired phones alone. Every request and socket from the network passes through here."""

import asyncio
import tomllib
from collections import defaultdict
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from voice_game import assets
from voice_game.log import logged
from voice_game.page.guard import PRIVATE_HEADERS, RequestGuard
from voice_game.phone.allowance import Allowance
from voice_game.phone.paired import PairedPhone
from voice_game.phone.pairing import PAIR, Pairing

GUESSES_AT_ONCE, _SECONDS_A_GUESS = 10, 1.0
REQUESTS_AT_ONCE, _REQUESTS_A_SECOND = 1_000, 150


class _ForgottenError(Exception):
    """Cuts off a stream that was open when its phone was forgotten."""


class PhoneGuard:
    def __init__(self, app: ASGIApp, pairing: Pairing) -> None:
        self._app, self._pairing = app, pairing
        # All that a stranger is told. It is in every language, so as not to give the family's away.
        self._refusal = "\n\n".join(
            tomllib.loads(path.read_text("utf-8"))["phone"]["stranger"]
            for path in sorted(assets.LANGUAGES.glob("*/phone.toml"))
        )
        self._guesses: dict[str, Allowance] = defaultdict(
            lambda: Allowance(GUESSES_AT_ONCE, 1 / _SECONDS_A_GUESS)
        )
        self._requests: dict[PairedPhone, Allowance] = defaultdict(
            lambda: Allowance(REQUESTS_AT_ONCE, _REQUESTS_A_SECOND)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        phones, secret = self._pairing.phones, scope["path"].removeprefix("/").partition("/")[0]
        if not (phone := phones.with_secret(secret)):
            return await (await self._answer_stranger(scope))(scope, receive, send)
        if not self._requests[phone].take():
            return await self._refused(scope, 429)(scope, receive, send)

        async def send_while_paired(message: Message) -> None:
            if phone not in phones.all():
                raise _ForgottenError
            await send(message)

        guarded = RequestGuard(self._app, self._pairing.host, secret, on_phone=True)
        with suppress(_ForgottenError):
            await guarded({**scope, "phone": phone}, receive, send_while_paired)
        return None

    async def _answer_stranger(self, scope: Scope) -> ASGIApp:
        guesses, headers = self._guesses[scope["client"][0]], Headers(scope=scope)
        if not guesses.take():
            await asyncio.sleep(_SECONDS_A_GUESS)
            if not guesses.take():
                return self._refused(scope, 429)
        host, path = self._pairing.host, scope["path"]
        is_visit = (
            scope.get("method") == "GET"
            and headers.getlist("host") == [host]
            and "origin" not in headers
            and headers.get("sec-fetch-dest", "document") == "document"
        )
        if is_visit and path.startswith(PAIR):
            with logged("A phone could not be paired", OSError):
                agent = headers.get("user-agent", "")
                if secret := self._pairing.redeem(path.removeprefix(PAIR), agent):
                    return RedirectResponse(f"/{secret}/", 303, PRIVATE_HEADERS)
        return self._refused(scope, 403)

    def _refused(self, scope: Scope, status: int) -> ASGIApp:
        if scope["type"] == "websocket":
            return WebSocketClose()
        return PlainTextResponse(self._refusal, status, {**PRIVATE_HEADERS, "connection": "close"})
