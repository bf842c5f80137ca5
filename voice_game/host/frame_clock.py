"""The host's sense of time: one frame after another, and what may cut across them."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from voice_game.audio.choosing import meter_level
from voice_game.audio.device import Device
from voice_game.conversation.steps import EndReason
from voice_game.events import EventReader, LevelMeasured
from voice_game.host.continuous_sound import ContinuousSoundDetector
from voice_game.host.inputs import Inputs
from voice_game.host.microphone import Frame, Microphone

_LEVEL_EVERY_FRAMES = 3


class Halt(Exception):
    """The evening ends here and now, with nothing more said."""

    def __init__(self, reason: EndReason) -> None:
        self.reason = reason


class MicrophoneLost(Exception):
    """Raised while listening. The question is put again once the microphone is back."""


class FrameClock:
    def __init__(
        self,
        device: Device,
        microphone: Microphone,
        inputs: Inputs,
        emit: EventReader,
        was_suspended: Callable[[], bool] = lambda: False,
    ) -> None:
        self.now = device.now
        self.await_worker = device.await_worker
        self._device = device
        self._microphone = microphone
        self._inputs = inputs
        self._emit = emit
        self._was_suspended = was_suspended
        self._continuous = ContinuousSoundDetector()
        self._ticks = 0

    @property
    def sound_is_unbroken(self) -> bool:
        return self._continuous.detected

    def forget_sound(self) -> None:
        """What was just heard was asked for, as a story sentence is."""
        self._continuous.forget()

    def tick(self) -> Frame:
        if self._inputs.interrupted:
            raise Halt("interrupted")
        frame = self._microphone.next_frame(muted=self._inputs.muted)
        if self._was_suspended():  # Checked after the wait, so that no later sound is used.
            raise Halt("suspended")
        # Where the canceller cannot cope, the narrator would count as sound in the room.
        if not frame.echoing or self._microphone.can_talk_over:
            self._continuous.add(frame.samples)
        self._ticks += 1
        return frame

    def listen(self, *, needs_microphone: bool = True) -> Frame:
        """A tick while an answer is awaited."""
        frame = self.tick()
        if self._device.microphone_lost and needs_microphone:
            raise MicrophoneLost
        if self._ticks % _LEVEL_EVERY_FRAMES == 0:
            self._emit(LevelMeasured(meter_level(frame.samples)))
        return frame

    def wait_for(self, result: Future[Any], seconds: float = math.inf) -> bool:
        """Whether it came in time."""
        deadline = self.now() + seconds
        self.await_worker(result)
        while not result.done() and self.now() < deadline:
            self.tick()
        return result.done()
