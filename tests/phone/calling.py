"""A phone with no browser, which speaks to the real server over TLS."""

import asyncio
import http.client
import json
import ssl
import struct
from argparse import Namespace
from contextlib import contextmanager
from urllib.parse import urlsplit

import numpy as np
from anyio.from_thread import start_blocking_portal
from websockets.asyncio.client import connect

from voice_game.app.household import household_for
from voice_game.app.phone import serving_phone
from voice_game.host.inputs import Inputs
from voice_game.phone.link import PhoneOrder

RATE, BLOCK = 16_000, 320
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)"


@contextmanager
def served(address="127.0.0.1:0", language="en", game=True):
    household, events = household_for(Namespace(language=language)), []
    inputs = Inputs() if game else None
    with serving_phone(household, address, inputs, events.append) as service:
        service.pairing.offer()
        yield Caller(service, household.home, events, inputs)


class Caller:
    """It trusts the game's own certificate, and no other."""

    def __init__(self, service, home, events, inputs):
        self.service, self.home, self.events, self.inputs = service, home, events, inputs
        self.host, self.device = service.pairing.host, service.device
        self.tls = ssl.create_default_context(cafile=home / "phone" / "127.0.0.1.pem")

    def connection(self):
        return http.client.HTTPSConnection(self.host, context=self.tls, timeout=20)

    def ask(self, path, body=None, **headers):
        """A body makes it a POST, from the page's own origin unless told otherwise."""
        if body is not None:
            headers = {"origin": f"https://{self.host}"} | headers
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
        connection = self.connection()
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def code(self):
        if not self.service.pairing.url:
            self.service.pairing.offer()
        return urlsplit(self.service.pairing.url).path

    def pair(self):
        """The path of its bookmark."""
        return self.ask(self.code(), **{"user-agent": IPHONE}).headers["location"]

    def join(self, root, tap="one", again=False, rate=RATE):
        response = self.ask(f"{root}phone/join", {"tap": tap, "rate": rate, "again": again})
        return json.loads(response.body)

    @contextmanager
    def socket(self, path, **options):
        """websockets' blocking client uses one TLS connection from two threads, and can hang."""
        options = {"origin": f"https://{self.host}"} | options
        opening = connect(f"wss://{self.host}{path}", ssl=self.tls, proxy=None, **options)
        with start_blocking_portal() as loop, loop.wrap_async_context_manager(opening) as opened:
            yield Namespace(
                send=lambda message: loop.call(opened.send, message),
                recv=lambda seconds: loop.call(asyncio.wait_for, opened.recv(), seconds),
            )


def packet(first, levels, orders=0, voice_taken=0, size=BLOCK):
    """A block for each of `levels`, which is what its microphone holds."""
    blocks = (
        struct.pack("<I", voice_taken) + np.repeat(np.array([level, 0], "<i2"), size).tobytes()
        for level in levels
    )
    return struct.pack("<II", first, orders) + b"".join(blocks)


def orders_in(received):
    found, at = [], 8
    while at < len(received):
        order, length = struct.unpack_from("<II", received, at)
        found.append((PhoneOrder(order), received[at + 8 : at + 8 + length]))
        at += 8 + length
    return found
