"""Telling the adult about a lost or muted microphone, a failing disk, and the like."""

from collections.abc import Sequence

from voice_game.conversation.steps import say
from voice_game.hearing.voice import frames_in
from voice_game.host.frame_clock import FrameClock, Halt
from voice_game.host.prompt_player import PromptPlayer
from voice_game.stories.retrying_shelf import RetryingShelf

MICROPHONE_WAIT_SECONDS = 600.0
_LOOK_EVERY_SECONDS = 2.0
_DEAD_FRAMES = frames_in(4)


class FaultReporter:
    def __init__(
        self,
        clock: FrameClock,
        prompts: PromptPlayer,
        shelf: RetryingShelf,
        sources: Sequence[list[str]],
    ) -> None:
        """`sources` are lists that other parts add sentences for the adult to."""
        self._clock = clock
        self._prompts = prompts
        self._shelf = shelf
        self._sources = sources
        self._told: set[str] = set()

    def write_notices(self) -> None:
        trouble = [self._shelf.trouble] if self._shelf.trouble else []
        for sentence in (each for source in (*self._sources, trouble) for each in source):
            if self._is_news(sentence):
                self._clock.events.notice(sentence)

    def speak_up(self) -> None:
        """Call between questions. Each trouble is spoken of once."""
        self.write_notices()
        device = self._clock.device
        if self._shelf.trouble and self._is_news("disk"):
            self._prompts.play(say("disk_trouble"))
        dead = self._clock.microphone.dead_frames >= _DEAD_FRAMES
        if dead and device.has_microphone and not device.microphone_lost and self._is_news("mute"):
            self._prompts.play(say("microphone_silent"))

    def await_microphone(self) -> None:
        clock, device = self._clock, self._clock.device
        self._prompts.play(say("microphone_lost"))
        began = looked = device.now()
        while device.microphone_lost:
            if device.now() - began >= MICROPHONE_WAIT_SECONDS:
                self._prompts.play(say("microphone_gone"))
                raise Halt("no-microphone")
            if device.now() - looked >= _LOOK_EVERY_SECONDS:
                device.reconnect()
                looked = device.now()
            clock.tick()
        clock.microphone.dead_frames = 0
        self._prompts.play(say("microphone_back"))

    def _is_news(self, what: str) -> bool:
        news = what not in self._told
        self._told.add(what)
        return news
