"""Sounds lines, effects and recordings, announcing each as it starts."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from voice_game.audio.effects import Effects
from voice_game.audio.samples import Clip, silence
from voice_game.conversation.steps import Effect, Pause, Say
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
        narrator: Narrator,
        effects: Effects,
        wording: Wording,
        speed: float = 1.0,
        volume: float = 1.0,
    ) -> None:
        self.narrator = narrator
        self.wording = wording
        self.sleepy = False
        # With no speaker and nobody watching, lines are shown all at once.
        self.takes_time = clock.device.has_speaker
        self._clock = clock
        self._effects = effects
        self._speed = speed
        self._volume = volume
        self._ended = -_BREATH_SECONDS

    def prepare(self, parts: Iterable[object], need: Need, *, sleepy: bool | None = None) -> None:
        """Have the speech among `parts` rendered in the background."""
        for part in parts:
            if isinstance(part, Say | Words):
                for utterance in self.utterances(part, sleepy=sleepy):
                    self.narrator.prepare(utterance, need)

    def utterances(self, line: Say | Words, *, sleepy: bool | None = None) -> list[Utterance]:
        if not self.takes_time:
            return []
        words = self.wording.peek(line) if isinstance(line, Say) else line
        slow = self.sleepy if sleepy is None else sleepy
        speed = self._speed * (_SLEEPY_SPEED if slow else 1)
        return [Utterance(sentence, speed, words.private) for sentence in words.sentences]

    def play(self, *parts: Part) -> None:
        for _ in self.sounding(parts):
            pass

    def sounding(self, parts: Sequence[Part], *, traced: bool = True) -> Iterator[Frame]:
        """Yield each frame heard meanwhile. A caller that leaves early calls `hush`."""
        self.prepare(parts, Need.SOON)
        for part in parts:
            if isinstance(part, Say | Words):
                yield from self._speak(part, traced=traced or isinstance(part, Say))
            elif isinstance(part, Effect):
                caption = self.wording.language.sound_caption(part.name)
                self._clock.events.emit("effect", name=part.name, caption=caption)
                yield from self._sound(self._effects.clip(part.name))
            elif isinstance(part, Pause):
                yield from self._sound(Clip(silence(part.seconds, 8_000), 8_000))
            else:
                yield from self._breathe()
                yield from self._sound(part)

    def hush(self) -> None:
        playback = self._clock.device.playback
        playback.hush()
        while playback.busy:
            self._clock.tick()

    def _speak(self, line: Say | Words, *, traced: bool) -> Iterator[Frame]:
        words = self.wording.word(line) if isinstance(line, Say) else line
        announced = False
        for utterance in self.utterances(words):
            if self._clock.device.simulated:
                self.narrator.render(utterance)
            while (clip := self.narrator.ready(utterance)) is None:
                yield self._clock.tick()
            yield from self._breathe()
            if not announced:
                announced = self._announce(words, traced=traced)
            yield from self._sound(clip)
        if not announced:
            self._announce(words, traced=traced)

    def _announce(self, words: Words, *, traced: bool) -> bool:
        text = words.text
        self._clock.events.emit("say", shown={"text": text}, text=text if traced else "…")
        return True

    def _breathe(self) -> Iterator[Frame]:
        """A gap before speech, not after it, so that listening starts as soon as a line ends."""
        device = self._clock.device
        while self.takes_time and device.now() < self._ended + _BREATH_SECONDS:
            yield self._clock.tick()

    def _sound(self, clip: Clip) -> Iterator[Frame]:
        device = self._clock.device
        if not self.takes_time:
            return
        gain = self._volume * (_SLEEPY_GAIN if self.sleepy else 1)
        device.playback.add(np.clip(gain * clip.at(device.speaker_rate), -_CEILING, _CEILING))
        while device.playback.busy:
            yield self._clock.tick()
        self._ended = device.now()
