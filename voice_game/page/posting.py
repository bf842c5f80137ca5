"""Routes that take a checked JSON body and answer with nothing."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

Body = TypeVar("Body")


def post(path: str, shape: type[Body], act: Callable[[Body], None]) -> Route:
    async def endpoint(request: Request) -> Response:
        await run_in_threadpool(act, msgspec.json.decode(await request.body(), type=shape))
        return Response(status_code=204)

    return Route(path, endpoint, methods=["POST"])
