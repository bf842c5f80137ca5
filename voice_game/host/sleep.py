"""Sounds to fall asleep to, after the last good night. Nothing is heard or asked."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voice_game.audio.device import Device
from voice_game.audio.effects import Effects
from voice_game.audio.lullaby import lullaby
from voice_game.audio.samples import BEDTIME_DB, Clip, Samples, decibels, silence
from voice_game.audio.song import song
from voice_game.errors import GameError
from voice_game.events import Notice, SleepBegan, ViewShown
from voice_game.host.audio_play import AudioPlay
from voice_game.host.microphone import Frame
from voice_game.host.parts import HostParts
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.stories.readback import positions
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.story import Story

_LEVEL = 0.6  # This is relative to the level of the evening's last lines.
_FADE_IN_SECONDS = 3.0
_FADING_SHARE = 1 / 3
_AHEAD_SECONDS = 6.0  # A device may need its sound early.
_BETWEEN_SONGS_SECONDS = 3.0
_MOST_STORIES = 100


@dataclass(frozen=True)
class SleepPlan:
    kind: str  # world, lullaby, song or stories.
    seconds: float  # 0 for none.
    seed: int = 0


class SleepSounds:
    def __init__(
        self,
        plan: SleepPlan,
        parts: HostParts,
        device: Device,
        effects: Effects,
        play: AudioPlay,
        shelf: RetryingShelf,
    ) -> None:
        self._clock, self._question, self._emit = parts.clock, parts.question, parts.emit
        self._plan = plan
        self._device = device
        self._effects = effects
        self._play = play
        self._shelf = shelf

    def close_microphone(self) -> None:
        self._device.close_microphone()

    def play(self, world: str) -> None:
        """Until the time is up, or a key or a touch."""
        device, seconds = self._device, self._plan.seconds
        # A story that is only in memory is rescued when the game ends, which must then be now.
        if not (seconds and device.has_speaker) or device.speaker_lost or self._shelf.unsaved():
            return
        kind, frames = self._chosen(world)
        self._emit(ViewShown({"game": "sleep", "world": world}))
        self._question.open("sleep", "sleep", None, (), ("stop",))
        self._emit(SleepBegan(kind, seconds))
        began, device.playback.level = self._clock.now(), 0.0
        try:
            for _ in frames:
                passed = self._clock.now() - began
                if passed >= seconds or device.speaker_lost or self._question.pressed():
                    break
                fading = min(1, (seconds - passed) / (_FADING_SHARE * seconds))
                device.playback.level = _LEVEL * min(1, passed / _FADE_IN_SECONDS) * fading**2
        finally:
            self._question.withdraw()
        self._play.hush()

    def _chosen(self, world: str) -> tuple[str, Iterator[Frame]]:
        """The lullaby stands in for what the family or the evening does not have."""
        kind = self._plan.kind
        if kind == "stories" and (stories := self._old_stories()):
            return kind, self._telling(stories)
        if kind == "world" and (ambience := self._effects.ambience(world)):
            return kind, self._feeding(self._round_and_round(ambience))
        if kind == "song":
            return kind, self._feeding(itertools.chain(self._song(), self._lullaby()))
        return "lullaby", self._feeding(self._lullaby())

    def _feeding(self, blocks: Iterator[Samples]) -> Iterator[Frame]:
        due, gain = self._clock.now(), np.float32(self._play.gain)
        for block in blocks:
            self._device.playback.add(gain * block)
            due += len(block) / self._device.speaker_rate
            while self._clock.now() < due - _AHEAD_SECONDS and self._device.playback.busy:
                yield self._clock.tick()

    def _lullaby(self) -> Iterator[Samples]:
        return lullaby(self._plan.seed, self._device.speaker_rate)

    def _round_and_round(self, ambience: Clip) -> Iterator[Samples]:
        # Resampled as the middle one of three, so that its ends still meet.
        three = Clip(np.tile(ambience.samples, 3), ambience.rate).at(self._device.speaker_rate)
        loop = three[len(three) // 3 : 2 * len(three) // 3]
        return itertools.repeat(loop * np.float32(10 ** ((BEDTIME_DB - decibels(loop)) / 20)))

    def _song(self) -> Iterator[Samples]:
        """Repeats the song, and ends only if it cannot be played."""
        rate, trouble = self._device.speaker_rate, Message("host.no_song")
        try:
            while path := self._effects.song:
                yield from song(path, rate)
                yield silence(_BETWEEN_SONGS_SECONDS, rate)
        except GameError as error:
            trouble = error.message
        self._emit(Notice(Message("host.lullaby_instead", trouble=trouble)))

    def _old_stories(self) -> list[Story]:
        """In any order, but with the newest, which was just heard, last."""
        stories: list[Story] = []
        with logged("The shelf cannot be listed", GameError):
            told = (story for story in self._shelf.newest_first() if not story.demo)
            stories = list(itertools.islice(told, _MOST_STORIES))
        older = stories[1:]
        random.Random(self._plan.seed).shuffle(older)
        return older + stories[:1]

    def _telling(self, stories: list[Story]) -> Iterator[Frame]:
        for story in itertools.cycle(stories):
            self._play.begin_music(story)
            for position in positions(story):
                yield from self._play.sounding(self._shelf, story, position)
