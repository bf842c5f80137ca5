"""A home's Wi-Fi, as a relay on loopback that a browser uses as its proxy.

It reaches one server, and refuses every other. Bytes keep their order, as TCP's do.
"""

import asyncio
import random
import threading
import time
from contextlib import suppress

_PIECE_BYTES = 16_384


class WiFi:
    """Delays are one way, in seconds. It stalls both ways for `stall` in each `stall_every`."""

    def __init__(self, delay=0.0, jitter=0.0, stall=0.0, stall_every=60.0, megabits=1e4):
        self.server = ""  # The one host and port that it leads to.
        self.stalls = set()  # Those that held something up.
        self._delay, self._jitter, self._byte_seconds = delay, jitter, 8 / (megabits * 1e6)
        self._stall, self._stall_every = stall, stall_every
        self._dice = random.Random(1)
        self._began = time.monotonic()
        self._stalled_until = self._down_until = self._air_busy_until = 0.0
        self._writers = set()

    @classmethod
    def good(cls):
        return cls(delay=0.003, jitter=0.004, megabits=50)

    @classmethod
    def poor(cls):
        return cls(delay=0.02, jitter=0.08, stall=2, megabits=15)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        starting = asyncio.start_server(self._relay, "127.0.0.1", 0)
        self._listening = self._loop.run_until_complete(starting)
        self.port = self._listening.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        async def end():
            self._listening.close()
            self._break_connections()
            relays = asyncio.all_tasks() - {asyncio.current_task()}
            await asyncio.gather(*relays, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(end(), self._loop).result(30)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def stall(self, seconds):
        self._stalled_until = time.monotonic() + seconds

    def drop(self, seconds):
        """Every connection breaks, and no new one is made for that long."""
        self._down_until = time.monotonic() + seconds
        self._loop.call_soon_threadsafe(self._break_connections)

    def _break_connections(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _relay(self, reader, writer):
        self._writers.add(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            asked = (await reader.readuntil(b"\r\n\r\n")).decode().split()[:2]
            if asked == ["CONNECT", self.server] and time.monotonic() >= self._down_until:
                far_reader, far_writer = await asyncio.open_connection(*self.server.split(":"))
                self._writers.add(far_writer)
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await asyncio.gather(
                    self._carry(reader, far_writer), self._carry(far_reader, writer)
                )
                self._writers.discard(far_writer)
        writer.close()
        self._writers.discard(writer)

    async def _carry(self, reader, writer):
        in_the_air = asyncio.Queue()

        async def deliver():
            while True:
                due, piece = await in_the_air.get()
                await asyncio.sleep(due - time.monotonic())
                await asyncio.sleep(self._stall_left())
                if not piece or writer.is_closing():
                    return writer.close()
                writer.write(piece)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while piece := await reader.read(_PIECE_BYTES):
                sent = max(time.monotonic(), self._air_busy_until)
                self._air_busy_until = sent + len(piece) * self._byte_seconds
                late = self._delay + self._dice.uniform(0, self._jitter)
                in_the_air.put_nowait((self._air_busy_until + late, piece))
        in_the_air.put_nowait((0, b""))
        await delivering

    def _stall_left(self):
        now = time.monotonic()
        number, into = divmod(now - self._began + self._stall_every / 2, self._stall_every)
        if into < self._stall:
            self.stalls.add(number)
        return max(0, self._stall - into, self._stalled_until - now)
