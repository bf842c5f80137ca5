"""Telling the adult about a lost speaker, a muted microphone, a failing disk, and the like."""

import logging
from collections.abc import Callable, Iterable

from voice_game.audio.device import Device
from voice_game.conversation.steps import say
from voice_game.events import Notice
from voice_game.hearing.endpointing.frames import frames_in
from voice_game.host.frame_clock import Halt
from voice_game.host.parts import HostParts
from voice_game.messages import Message
from voice_game.stories.retrying_shelf import RetryingShelf

_DEVICE_WAIT_SECONDS = 600.0
_LOOK_EVERY_SECONDS = 2.0
_DEAD_FRAMES = frames_in(4)
_log = logging.getLogger(__name__)


class FaultReporter:
    def __init__(
        self,
        parts: HostParts,
        device: Device,
        shelf: RetryingShelf,
        notices: Callable[[], Iterable[Message]],
    ) -> None:
        """`notices` gives all that other parts have had to tell the adult so far."""
        self._clock, self._prompts, self._microphone = parts.clock, parts.prompts, parts.microphone
        self._question, self._emit = parts.question, parts.emit
        self._device = device
        self._shelf = shelf
        self._notices = notices
        self._told: set[str] = set()
        self._doing_without_speaker = False

    def write_notices(self) -> None:
        for sentence in (*self._notices(), self._shelf.trouble):
            if sentence and self._is_news(sentence):
                self._emit(Notice(sentence))

    def speak_up(self) -> None:
        """Call between questions. Each fault is spoken of once."""
        self.write_notices()
        self.await_speaker()
        device = self._device
        if self._shelf.trouble and self._is_news("disk"):
            _log.warning("The shelf refused a sentence")
            self._prompts.play(say("disk_trouble"))
        dead = self._microphone.dead_frames >= _DEAD_FRAMES
        if dead and device.has_microphone and not device.microphone_lost and self._is_news("mute"):
            _log.warning("The microphone is silent")
            self._prompts.play(say("microphone_silent"))

    def await_microphone(self) -> None:
        _log.warning("The microphone was lost")
        # With no speaker, the line might be heard only once all is well again.
        if not self._device.speaker_lost:
            self._prompts.play(say("microphone_lost"))
        if not self._reconnected(lambda: not self._device.microphone_lost):
            self._prompts.play(say("microphone_gone"))
            raise Halt("no-microphone")
        self._prompts.play(say("microphone_back"))

    def await_speaker(self) -> bool:
        """Whether it had been lost, so that what was last played may not have been heard."""
        if not self._device.speaker_lost or self._doing_without_speaker:
            return False
        _log.warning("The speaker was lost")
        self._emit(Notice(Message("host.speaker_stopped")))
        if not self._reconnected(lambda: not self._device.speaker_lost or self._question.pressed()):
            raise Halt("no-speaker")
        self._doing_without_speaker = self._device.speaker_lost
        if not self._doing_without_speaker:
            self._prompts.play(say("speaker_back"))
        return True

    def _reconnected(self, is_over: Callable[[], object]) -> bool:
        began = looked = self._clock.now()
        while not is_over():
            if self._clock.now() - began >= _DEVICE_WAIT_SECONDS:
                return False
            if self._clock.now() - looked >= _LOOK_EVERY_SECONDS:
                self._device.reconnect()
                looked = self._clock.now()
            self._clock.tick()
        return True

    def _is_news(self, what: str) -> bool:
        news = what not in self._told
        self._told.add(what)
        return news
