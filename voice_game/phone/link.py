"""One unbroken stretch of sound to and from a phone, however many connections it takes.

The phone's clock is the only one. Every 20 ms it makes a block: what it heard, what it played
meanwhile, and how much of the voice it has taken so far. The game sends it orders. Each side
numbers what it sends and keeps it until the other has counted it, so a connection that stalls or
breaks loses nothing, and a packet is the same by WebSocket or by request.

A packet starts with the number of its first item, and the count of items received. All numbers are
little-endian, and samples are 16-bit. `static/link.js` is the other end.
"""

import asyncio
import queue
import secrets
import struct
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from voice_game.audio.device import BLOCK_SECONDS, Block
from voice_game.audio.samples import Samples
from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.phone.allowance import Allowance
from voice_game.phone.paired import PairedPhone

LONGEST_STALL_SECONDS = 5.0
LARGEST_PACKET_BYTES = 512_000
_HEARTBEAT_SECONDS = 0.5
_MOST_WAITING_BLOCKS = round(60 / BLOCK_SECONDS)
_PAIR = struct.Struct("<II")
_FULL_SCALE = 32_767


class PhoneOrder(IntEnum):
    VOICE = 0  # Samples, to follow those sent before.
    HUSH = 1
    BED = 2  # Likewise, for the music under the voice.
    DROP_BED = 3
    GAINS = 4  # Two floats: that of everything, and the bed's.
    CLOSE_MICROPHONE = 5
    END = 6


@dataclass(frozen=True, eq=False)
class PhoneBlock:
    sound: Block
    voice_taken: int  # Samples played or hushed since the link began.


def pcm(samples: Samples) -> bytes:
    return bytes(np.round(np.clip(samples, -1, 1) * _FULL_SCALE).astype("<i2").tobytes())


class SoundLink:
    """The game's thread sends and takes, and the server's thread does the rest."""

    def __init__(self, phone: PairedPhone, tap: str, rate: int) -> None:
        self.id = secrets.token_hex(8)
        self.phone, self.tap, self.rate = phone, tap, rate
        self.blocks: queue.Queue[PhoneBlock] = queue.Queue(_MOST_WAITING_BLOCKS)
        self._block_type = np.dtype(
            [("voice_taken", "<u4"), ("sound", "<i2", (2, int(rate * BLOCK_SECONDS)))]
        )
        self._blocks_received = 0
        self._orders: deque[bytes] = deque()  # Those that the phone has not counted.
        self._orders_counted = 0
        self._turn = threading.Lock()
        self._loop, self._news = asyncio.get_running_loop(), asyncio.Event()
        self._last_heard, self._ended = time.monotonic(), False
        # In blocks, and well above what a phone that is catching up sends.
        self._allowance = Allowance(30 / BLOCK_SECONDS, 3 / BLOCK_SECONDS)

    @property
    def is_over(self) -> bool:
        self._ended |= time.monotonic() - self._last_heard > LONGEST_STALL_SECONDS
        return self._ended

    @property
    def is_delivered(self) -> bool:
        return not self._orders

    def end(self) -> None:
        self._ended = True
        self._wake()

    def send(self, order: PhoneOrder, payload: bytes = b"") -> None:
        with self._turn:
            self._orders.append(_PAIR.pack(order, len(payload)) + payload)
        self._wake()

    def receive(self, packet: bytes) -> None:
        count, rest = divmod(len(packet) - _PAIR.size, self._block_type.itemsize)
        if count < 0 or rest or not self._allowance.take(max(1, count)):
            raise GameError(Message("phone.bad_packet"))
        first, counted = _PAIR.unpack_from(packet)
        if first > self._blocks_received:
            raise GameError(Message("phone.packet_gap"))
        blocks = np.frombuffer(packet, self._block_type, offset=_PAIR.size)
        for block in blocks[self._blocks_received - first :]:
            heard, played = block["sound"].astype(np.float32) / _FULL_SCALE
            with suppress(queue.Full):  # The game is not listening, as when it fetches a model.
                self.blocks.put_nowait(PhoneBlock(Block(heard, played), int(block["voice_taken"])))
            self._blocks_received += 1
            self._last_heard = time.monotonic()
        with self._turn:
            while self._orders and self._orders_counted < counted:
                self._orders.popleft()
                self._orders_counted += 1

    async def packet_from(self, first: int) -> tuple[bytes, int]:
        """The orders from that number on, and the next number. It is empty after a short wait."""
        self._news.clear()
        if first >= self._orders_counted + len(self._orders):
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await self._news.wait()
        with self._turn:
            first = max(first, self._orders_counted)
            orders = list(self._orders)[first - self._orders_counted :]
        return _PAIR.pack(first, self._blocks_received) + b"".join(orders), first + len(orders)

    def _wake(self) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._news.set)
