"""The host's sense of time: one frame after another, and what may cut across them."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from voice_game.audio.device import Device
from voice_game.audio.samples import decibels
from voice_game.events import Events
from voice_game.host.inputs import Inputs
from voice_game.host.microphone import Frame, Microphone

T = TypeVar("T")

_LEVEL_EVERY_FRAMES = 3
_METER_FLOOR_DB, _METER_SPAN_DB = -60.0, 45.0


class Halt(Exception):
    """The evening ends here and now, with nothing more said."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class MicrophoneLost(Exception):
    """Raised while listening. The question is put again once the microphone is back."""


class FrameClock:
    def __init__(
        self,
        device: Device,
        events: Events,
        inputs: Inputs,
        was_suspended: Callable[[], bool] = lambda: False,
    ) -> None:
        self.device = device
        self.events = events
        self.inputs = inputs
        self.microphone = Microphone(device)
        self._was_suspended = was_suspended
        self._ticks = 0

    def tick(self) -> Frame:
        if self.inputs.interrupted:
            raise Halt("interrupted")
        frame = self.microphone.next_frame(muted=self.inputs.muted)
        if self._was_suspended():  # Checked after the wait, so that no later sound is used.
            raise Halt("suspended")
        self._ticks += 1
        return frame

    def listen(self, *, needs_microphone: bool = True) -> Frame:
        """A tick while an answer is awaited."""
        frame = self.tick()
        if self.device.microphone_lost and needs_microphone:
            raise MicrophoneLost
        if self._ticks % _LEVEL_EVERY_FRAMES == 0:
            level = (decibels(frame.samples) - _METER_FLOOR_DB) / _METER_SPAN_DB
            self.events.emit("level", shown={"level": round(min(1, max(0, level)), 2)})
        return frame

    def result(self, future: Future[T]) -> T:
        while not future.done():
            if self.device.simulated:
                wait([future])
            else:
                self.tick()
        return future.result()
