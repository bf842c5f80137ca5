"""A phone's speaker and microphone, as the host sees them."""

import gc
import logging
import queue
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import numpy as np

from voice_game.audio.device import BLOCK_SECONDS, Block, Playback
from voice_game.audio.samples import silence
from voice_game.phone.link import PhoneOrder, SoundLink
from voice_game.phone.playback import PhonePlayback

_USUAL_RATE = 48_000
_LEAST_AWAY_SECONDS = 0.2  # So that the host notices, keeps what was told, and asks again.
LONGEST_REST_SECONDS = 600.0
_FAREWELL_SECONDS = 3.0


class PhoneDevice:
    """Time is counted in the phone's blocks, so it stands still through a stall and catches up.

    While the phone is away both halves are lost, time passes by the computer's clock, and a sound
    that is waiting stays so. The game therefore rests at whatever it was saying.
    """

    has_speaker = True

    def __init__(self, on_away: Callable[[bool], None] = lambda _: None) -> None:
        self._playback = PhonePlayback(_USUAL_RATE)
        self.playback: Playback = self._playback
        self.speaker_rate = self.microphone_rate = _USUAL_RATE
        self.has_microphone = True
        self.microphone_lost = self.speaker_lost = False
        self.newest_link: SoundLink | None = None  # The server's thread sets it.
        self._link: SoundLink | None = None
        self._on_away = on_away
        self._made = time.monotonic()
        self._seconds: float | None = None
        self._away_seconds = 0.0

    def now(self) -> float:
        return time.monotonic() - self._made if self._seconds is None else self._seconds

    def begin(self) -> bool:
        """Whether a phone is there to begin with."""
        if not self._take_link():
            return False
        self._seconds = self.now()
        # The server's thread needs Python's lock many times for each block.
        sys.setswitchinterval(0.001)
        gc.freeze()
        return True

    def read(self) -> Block:
        block = self._from_phone() or self._while_away()
        self._seconds = self.now() + len(block.played) / self.speaker_rate
        return block

    def await_worker(self, result: Future[Any]) -> None:
        """Real time does not wait."""

    def reconnect(self) -> None:
        """The phone comes back by itself."""

    def close_microphone(self) -> None:
        self.has_microphone = self.microphone_lost = False
        if self._link:
            self._link.send(PhoneOrder.CLOSE_MICROPHONE)

    def close(self) -> None:
        if link := self.newest_link:
            link.send(PhoneOrder.END)
            deadline = time.monotonic() + _FAREWELL_SECONDS
            while not (link.is_delivered or link.is_over) and time.monotonic() < deadline:
                time.sleep(BLOCK_SECONDS)
            link.end()

    def _from_phone(self) -> Block | None:
        while link := self._link:
            with suppress(queue.Empty):
                block = link.blocks.get(timeout=5 * BLOCK_SECONDS)
                heard, played = block.sound.microphone, block.sound.played
                self._playback.advance(len(played), block.voice_taken)
                return block.sound if self.has_microphone else Block(np.zeros_like(heard), played)
            if link.is_over:
                logging.getLogger(__name__).info("The phone went away")
                self._use(None)
                self._on_away(True)
        return None

    def _while_away(self) -> Block:
        time.sleep(BLOCK_SECONDS)
        self._away_seconds += BLOCK_SECONDS
        if self._away_seconds >= LONGEST_REST_SECONDS:
            self._playback.hush()
        if self._away_seconds >= _LEAST_AWAY_SECONDS and self._take_link():
            self._on_away(False)
        nothing = silence(BLOCK_SECONDS, self.speaker_rate)
        self._playback.advance(len(nothing))
        return Block(nothing, nothing)

    def _take_link(self) -> bool:
        if (link := self.newest_link) and not link.is_over:
            self.speaker_rate = self.microphone_rate = link.rate
            if not self.has_microphone:
                link.send(PhoneOrder.CLOSE_MICROPHONE)
            self._use(link)
        return self._link is not None

    def _use(self, link: SoundLink | None) -> None:
        self._link, self._away_seconds = link, 0.0
        self.speaker_lost = link is None
        self.microphone_lost = link is None and self.has_microphone
        self._playback.play_on(link)
