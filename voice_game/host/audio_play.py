"""Performs a story's script over its music, for the speaker, the page and every export."""

import zlib
from collections.abc import Iterator

from voice_game.audio.bed import Bed
from voice_game.audio.device import Device
from voice_game.audio.effects import Effects
from voice_game.audio.samples import Clip
from voice_game.conversation.steps import TITLE, Pause
from voice_game.events import LineSpoken
from voice_game.host.microphone import Frame
from voice_game.host.parts import HostParts
from voice_game.languages.wording import Words
from voice_game.speaking.narrator import Need
from voice_game.stories.readback import Interlude, ending, script, spoken, world_of
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story

_PAUSE_WITHOUT_MUSIC = 0.5
_HUSH_SECONDS = 0.15
_SLEEPY_GAIN = 0.7


class AudioPlay:
    def __init__(
        self,
        parts: HostParts,
        device: Device,
        effects: Effects,
        *,
        music: bool,
        volume: float,
    ) -> None:
        self._clock, self._prompts, self._emit = parts.clock, parts.prompts, parts.emit
        self._device = device
        self._guessed = parts.language.section("storybook")["guessed"]
        self._effects = effects
        self._music = music and device.has_speaker
        self._volume = volume
        self._sleepy = False
        self._interlude_began: float | None = None

    @property
    def gain(self) -> float:
        """Whatever plays beside the narrator is scaled by this."""
        return self._volume * (_SLEEPY_GAIN if self._sleepy else 1)

    @property
    def seconds_of_music_alone(self) -> float:
        """Says how long nothing but the music has been playing."""
        began = self._interlude_began
        return 0.0 if began is None or not self._device.playback.bed else self._clock.now() - began

    def wind_down(self, sleepy: bool) -> None:
        self._sleepy = sleepy

    def begin_music(self, story: Story, start: float = 0.0) -> None:
        """Starts the story's music in place of any other. Each story has a tune of its own."""
        if self._music:
            seed = zlib.crc32(story.id.encode(errors="replace"))
            ambience, rate = self._effects.ambience(world_of(story)), self._device.speaker_rate
            self._device.playback.bed = Bed(seed, ambience, rate, self.gain, start)

    def sounding(
        self, shelf: Shelf | RetryingShelf, story: Story, position: int, *, narrated: bool = False
    ) -> Iterator[Frame]:
        """The music plays on afterwards, until the story's ending or `hush`."""
        parts = script(shelf, story, position, narrated=narrated)
        prompts, playback = self._prompts, self._device.playback
        prompts.prepare(parts, Need.SOON)
        if position == TITLE:
            prompts.prepare((*_stored_words(story), *ending(story)), Need.SOON)
        if not playback.bed:
            self.begin_music(story)
        for part in parts:
            if isinstance(part, Interlude):
                self._interlude_began = self._clock.now()
                if bed := playback.bed:
                    bed.swell(part.seconds, last=part.last)
                yield from prompts.sounding([Pause(part.seconds if bed else _PAUSE_WITHOUT_MUSIC)])
                continue
            self._interlude_began = None
            if position == TITLE and isinstance(part, Clip):
                self._emit(LineSpoken(story.marked_title(self._guessed), by_a_child=True))
            yield from prompts.sounding([part], by_a_child=True)

    def hush(self, seconds: float = _HUSH_SECONDS) -> None:
        """Stop the voices at once, and the music within `seconds`."""
        playback = self._device.playback
        if bed := playback.bed:
            bed.fade_out(seconds)
        self._prompts.hush()
        while playback.bed:
            self._clock.tick()


def _stored_words(story: Story) -> Iterator[Words]:
    for position in range(len(story.sentences) + 1):
        for line in story.narration_at(position):
            yield from (*spoken(line.text, story.language), *spoken(line.tail, story.language))
        for each in story.sentences[position : position + 1]:
            yield from spoken(each.text, each.language or story.language)
