"""Serves paired phones over TLS, and the pairing page on loopback, from one thread."""

import asyncio
import errno
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import uvicorn
from filelock import FileLock, Timeout
from starlette.types import ASGIApp
from websockets.exceptions import InvalidState

from voice_game.durable import make_private_folder
from voice_game.errors import GameError
from voice_game.messages import Message, reason_of
from voice_game.page.guard import RequestGuard
from voice_game.page.server import FAREWELL_SECONDS, LOOPBACK, quiet_config
from voice_game.phone.certificate import certificate_for
from voice_game.phone.link import LARGEST_PACKET_BYTES
from voice_game.phone.listener import HomeListener
from voice_game.phone.paired import PairedPhones

_USUAL_PORT = 8743


class PhoneServer:
    def __init__(self, phones: PairedPhones, address: str, port: int | None) -> None:
        """With no `port` it keeps to the one in the phones' bookmarks, if that is free."""
        known = [int(phone.host.rpartition(":")[2]) for phone in phones.all()]
        ports = (*known[-1:], _USUAL_PORT, 0) if port is None else (port,)
        with ExitStack() as stack:
            try:
                make_private_folder(phones.folder)
                stack.enter_context(FileLock(phones.folder / ".serving.lock", 0, mode=0o600))
                self._outer = stack.enter_context(HomeListener(address, *ports))
                self._inner = stack.enter_context(socket.create_server((LOOPBACK, 0)))
                self._certificate = certificate_for(address, phones.folder)
            except Timeout:
                raise GameError(Message("phone.already_served")) from None
            except OSError as error:
                if error.errno == errno.EADDRNOTAVAIL:
                    raise GameError(Message("phone.not_ours", address=address)) from error
                failure = Message("phone.cannot_serve", address=address, cause=reason_of(error))
                raise GameError(failure) from error
            self.close = stack.pop_all().close
        self.host = f"{address}:{self._outer.getsockname()[1]}"

    @contextmanager
    def serving(
        self, for_phones: ASGIApp, for_computer: ASGIApp, closing: Callable[[], None]
    ) -> Iterator[str]:
        """Gives the address of the computer's page. `closing` ends the streams that are open."""
        host, secret = f"{LOOPBACK}:{self._inner.getsockname()[1]}", secrets.token_urlsafe(24)
        secure = quiet_config(
            for_phones,
            ssl_certfile=self._certificate,
            ws="websockets-sansio",
            ws_max_size=LARGEST_PACKET_BYTES,
            ws_per_message_deflate=False,
        )
        servers = {
            self._outer: uvicorn.Server(secure),
            self._inner: uvicorn.Server(quiet_config(RequestGuard(for_computer, host, secret))),
        }

        async def serve() -> None:
            await asyncio.gather(*(server.serve([on]) for on, server in servers.items()))

        def run() -> None:
            # Windows' own loop would not go through `HomeListener.accept`.
            runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
            # As it shuts down, uvicorn trips over a socket that the phone has just begun to close.
            with runner, suppress(InvalidState):
                runner.run(serve())

        thread = threading.Thread(target=run, name="phone", daemon=True)
        thread.start()
        try:
            yield f"http://{host}/{secret}/"
        finally:
            closing()
            for server in servers.values():
                server.should_exit = True
            thread.join(2 * FAREWELL_SECONDS)
