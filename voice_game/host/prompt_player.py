"""Sounds lines, effects and recordings, announcing each as it starts."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from voice_game.audio.device import Device
from voice_game.audio.effects import Effects
from voice_game.audio.samples import Clip, silence
from voice_game.conversation.steps import Effect, Pause, Say
from voice_game.events import EffectPlayed, EventReader, LineSpoken
from voice_game.host.frame_clock import FrameClock
from voice_game.host.microphone import Frame
from voice_game.languages.wording import Wording, Words
from voice_game.speaking.narrator import Narrator, Need, Utterance
from voice_game.stories.readback import Part

_SLEEPY_SPEED, _SLEEPY_GAIN = 0.9, 0.75
_BREATH_SECONDS = 0.2
_CEILING = 0.98


class PromptPlayer:
    def __init__(
        self,
        clock: FrameClock,
        device: Device,
        emit: EventReader,
        narrator: Narrator,
        effects: Effects,
        wording: Wording,
        *,
        speed: float = 1.0,
        volume: float = 1.0,
        watched: bool = False,
    ) -> None:
        self.sleepy = False
        # With no speaker and nobody watching, lines are shown all at once.
        self._takes_time = device.has_speaker or watched
        self._clock = clock
        self._device = device
        self._emit = emit
        self._narrator = narrator
        self._effects = effects
        self._wording = wording
        self._speed = speed
        self._volume = volume
        self._ended = -_BREATH_SECONDS

    def wind_down(self, sleepy: bool) -> None:
        self.sleepy = sleepy

    def word(self, line: Say) -> Words:
        return self._wording.word(line)

    def warm_up(self) -> None:
        if self._takes_time:
            self._narrator.warm_up()

    def prepare(self, parts: Iterable[object], need: Need, *, sleepy: bool | None = None) -> None:
        """Have the speech among `parts` rendered in the background."""
        for part in parts:
            if isinstance(part, Say | Words):
                for utterance in self._utterances(part, sleepy=sleepy):
                    self._narrator.prepare(utterance, need)

    def guess(self, line: Say, *, sleepy: bool) -> None:
        """Only its first sentence: the rest is rendered while that one plays."""
        for utterance in self._utterances(line, sleepy=sleepy)[:1]:
            self._narrator.prepare(utterance, Need.PERHAPS)

    def forget_guesses(self) -> None:
        self._narrator.forget_guesses()

    def play(self, *parts: Part) -> None:
        for _ in self.sounding(parts):
            pass

    def sounding(self, parts: Sequence[Part], *, by_a_child: bool = False) -> Iterator[Frame]:
        """Yield each frame heard meanwhile. A caller that leaves early calls `hush`."""
        self.prepare(parts, Need.SOON)
        for part in parts:
            if isinstance(part, Say | Words):
                yield from self._speak(part, by_a_child=by_a_child and isinstance(part, Words))
            elif isinstance(part, Effect):
                self._emit(EffectPlayed(part.name, self._wording.sound_caption(part.name)))
                yield from self._sound(self._effects.clip(part.name))
            elif isinstance(part, Pause):
                yield from self._sound(Clip(silence(part.seconds, 8_000), 8_000))
            else:
                yield from self._breathe()
                yield from self._sound(part)

    def hush(self) -> None:
        playback = self._device.playback
        playback.hush()
        while playback.busy:
            self._clock.tick()

    def _utterances(self, line: Say | Words, *, sleepy: bool | None = None) -> list[Utterance]:
        if not self._takes_time:
            return []
        words = self._wording.peek(line) if isinstance(line, Say) else line
        slow = self.sleepy if sleepy is None else sleepy
        speed = self._speed * (_SLEEPY_SPEED if slow else 1)
        return [Utterance(sentence, speed, words.private) for sentence in words.sentences]

    def _speak(self, line: Say | Words, *, by_a_child: bool) -> Iterator[Frame]:
        words = self.word(line) if isinstance(line, Say) else line
        utterances = self._utterances(words)
        if not utterances:
            self._emit(LineSpoken(words.text, by_a_child))
        for place, utterance in enumerate(utterances):
            while (clip := self._rendered(utterance)) is None:
                yield self._clock.tick()
            yield from self._breathe()
            if place == 0:
                self._emit(LineSpoken(words.text, by_a_child))
            yield from self._sound(clip)

    def _rendered(self, utterance: Utterance) -> Clip | None:
        self._clock.await_worker(self._narrator.prepare(utterance, Need.NOW))
        return self._narrator.ready(utterance)

    def _breathe(self) -> Iterator[Frame]:
        """A gap before speech, not after it, so that listening starts as soon as a line ends."""
        while self._takes_time and self._clock.now() < self._ended + _BREATH_SECONDS:
            yield self._clock.tick()

    def _sound(self, clip: Clip) -> Iterator[Frame]:
        if not self._takes_time:
            return
        playback, gain = self._device.playback, self._volume * (_SLEEPY_GAIN if self.sleepy else 1)
        playback.add(np.clip(gain * clip.at(self._device.speaker_rate), -_CEILING, _CEILING))
        while playback.busy:
            yield self._clock.tick()
        self._ended = self._clock.now()
