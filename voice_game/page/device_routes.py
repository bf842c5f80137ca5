"""The computer's microphones and speakers, and a level meter for the microphone that is chosen."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import closing

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from voice_game.audio.choosing import Devices
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.page.services import PageServices
from voice_game.worker.process import ProcessWorker

_METER_SECONDS = 20.0
_WORKER = "sound card"


def device_routes(services: PageServices) -> list[Route]:
    def names(request: Request) -> Response:
        with closing(ProcessWorker(_WORKER, Devices)) as worker:
            return JSONResponse(worker.call(Devices.names).result())

    def meter(request: Request) -> Response:
        levels = _levels(services.settings().microphone)
        return StreamingResponse(levels, media_type="text/event-stream")

    return [Route("/devices", names), Route("/microphone-level", meter)]


async def _levels(microphone: str) -> AsyncIterator[str]:
    """Only numbers leave the worker, which ends with the request."""
    outcome, deadline = "deaf", None
    with (
        closing(ProcessWorker(_WORKER, Devices)) as worker,
        logged("The microphone cannot be tried", GameError),
    ):
        while True:
            level = await asyncio.wrap_future(worker.call(Devices.level, microphone))
            if level is None:
                break
            yield f"data: {level}\n\n"
            deadline = deadline or time.monotonic() + _METER_SECONDS
            if time.monotonic() > deadline:
                outcome = "over"
                break
    yield f"data: {outcome}\n\n"
