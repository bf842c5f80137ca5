"""A phone takes the microphone, and its sound goes by WebSocket or by plain requests."""

import asyncio
from contextlib import suppress
from typing import Annotated

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from voice_game.errors import GameError
from voice_game.page.guard import UPLOADS
from voice_game.phone.device import PhoneDevice
from voice_game.phone.link import LARGEST_PACKET_BYTES, SoundLink
from voice_game.phone.paired import PairedPhone, PairedPhones


class _Joining(msgspec.Struct):
    tap: Annotated[str, msgspec.Meta(max_length=64)]  # The page's name for a press of its button.
    rate: Annotated[int, msgspec.Meta(ge=8_000, le=192_000)]
    again: bool = False  # The page is coming back by itself, with no new tap.


class SoundRoutes:
    def __init__(self, device: PhoneDevice, phones: PairedPhones) -> None:
        self._device, self._phones = device, phones

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/phone/join", self._join, methods=["POST"]),
            Route("/phone/leave/{link}", self._leave, methods=["POST"]),
            WebSocketRoute("/phone/socket/{link}/{first:int}", self._socket),
            Route("/phone/orders/{link}/{first:int}", self._orders),
            Route(UPLOADS + "phone/blocks/{link}", self._blocks, methods=["POST"]),
        ]

    def is_taken_from(self, phone: PairedPhone) -> bool:
        """Another phone has the microphone."""
        link = self._device.newest_link
        return link is not None and self._is_live(link) and link.phone != phone

    async def _join(self, request: Request) -> Response:
        joining = msgspec.json.decode(await request.body(), type=_Joining)
        phone, earlier = request.scope["phone"], self._device.newest_link
        if self.is_taken_from(phone):
            return JSONResponse({"reason": "taken"}, 409)
        # A tap on an earlier evening, or before another page's, opens no microphone now.
        if joining.again and not (earlier and (earlier.phone, earlier.tap) == (phone, joining.tap)):
            return JSONResponse({"reason": "tap_again"}, 409)
        if earlier:
            earlier.end()
        link = self._device.newest_link = SoundLink(phone, joining.tap, joining.rate)
        return JSONResponse(link.id)

    async def _leave(self, request: Request) -> Response:
        self._link_of(request).end()
        return Response(status_code=204)

    async def _orders(self, request: Request) -> Response:
        packet, _ = await self._link_of(request).packet_from(request.path_params["first"])
        return Response(packet, media_type="application/octet-stream")

    async def _blocks(self, request: Request) -> Response:
        if int(request.headers.get("content-length", 0)) > LARGEST_PACKET_BYTES:
            raise HTTPException(413)
        packet = await request.body()
        self._link_of(request).receive(packet)
        return Response(status_code=204)

    async def _socket(self, socket: WebSocket) -> None:
        try:
            link = self._link_of(socket)
        except HTTPException:
            return await socket.close()
        await socket.accept()

        async def take_blocks() -> None:
            while (packet := (await socket.receive()).get("bytes")) and self._is_live(link):
                link.receive(packet)

        async def send_orders() -> None:
            first = socket.path_params["first"]
            while self._is_live(link):
                packet, first = await link.packet_from(first)
                await socket.send_bytes(packet)

        halves = [asyncio.create_task(half()) for half in (take_blocks, send_orders)]
        try:
            with suppress(WebSocketDisconnect, GameError):  # The phone connects again.
                await next(asyncio.as_completed(halves))
        finally:
            for half in halves:
                half.cancel()
            await asyncio.gather(*halves, return_exceptions=True)
        return None

    def _link_of(self, connection: HTTPConnection) -> SoundLink:
        link = self._device.newest_link
        wanted = (connection.path_params["link"], connection.scope["phone"])
        if link and (link.id, link.phone) == wanted and self._is_live(link):
            return link
        raise HTTPException(410)

    def _is_live(self, link: SoundLink) -> bool:
        if link.phone not in self._phones.all():
            link.end()
        return not link.is_over
