"""The game's state going out, and touches and keys coming in."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from voice_game.host.inputs import Press
from voice_game.page.posting import post
from voice_game.page.state import PageState

_FASTEST_SECONDS = 0.03


class _PostedPress(Struct):
    kind: Literal["option", "key", "next", "digit"]
    question: int
    value: Annotated[str, Meta(max_length=200)] = ""


class _Mute(Struct):
    muted: bool


class GameRoutes:
    def __init__(self, live: PageState) -> None:
        self._live = live

    def routes(self) -> list[Route]:
        return [
            Route("/state", self._follow),
            post("/answer", _PostedPress, self._answer),
            post("/mute", _Mute, self._mute),
        ]

    async def _follow(self, request: Request) -> Response:
        return StreamingResponse(self._states(), media_type="text/event-stream")

    async def _states(self) -> AsyncIterator[str]:
        live, loop, changed = self._live, asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            # Left set while a stuck page is not reading, which then costs the game nothing.
            if not changed.is_set():
                with suppress(RuntimeError):  # The server has stopped.
                    loop.call_soon_threadsafe(changed.set)

        live.watchers.add(wake)
        try:
            while True:
                changed.clear()
                last = live.closed
                yield f"retry: 1000\ndata: {json.dumps(live.state, default=str)}\n\n"
                if last:
                    return
                await asyncio.sleep(_FASTEST_SECONDS)
                await changed.wait()
        finally:
            live.watchers.discard(wake)

    def _answer(self, answer: _PostedPress) -> None:
        self._live.press(Press(answer.kind, answer.value, answer.question))

    def _mute(self, wish: _Mute) -> None:
        self._live.mute(wish.muted)
