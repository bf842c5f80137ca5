"""Sounds lines, effects and recordings, announcing each as it starts."""

import logging
import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from voice_game.audio.device import Device
from voice_game.audio.effects import Effects
from voice_game.audio.samples import Clip, silence
from voice_game.conversation.steps import Effect, Pause, Say
from voice_game.events import EffectPlayed, EventReader, LineSpoken, SentencePlayed
from voice_game.host.frame_clock import FrameClock
from voice_game.host.languages import EveningLanguages
from voice_game.host.microphone import Frame
from voice_game.languages.wording import Wording, Words
from voice_game.speaking.director import Director, mood_of, paced
from voice_game.speaking.narrator import Narrator, Need, Utterance
from voice_game.stories.readback import Part

_BREATH_SECONDS = 0.2
_NOTICEABLE_SECONDS = 0.3
_STORED_LINE = 0.2  # A story has many lines, so each counts for less and it slows to its end.
_CEILING = 0.98


class PromptPlayer:
    def __init__(
        self,
        clock: FrameClock,
        device: Device,
        emit: EventReader,
        languages: EveningLanguages,
        effects: Effects,
        wording: Wording,
        *,
        speed: float = 1.0,
        volume: float = 1.0,
        watched: bool = False,
    ) -> None:
        # This counts the lines said since the evening began to wind down.
        self._sleepy_lines: float | None = None
        # With no speaker and nobody watching, lines are shown all at once.
        self._takes_time = device.has_speaker or watched
        self._clock = clock
        self._device = device
        self._emit = emit
        self._languages = languages
        self._effects = effects
        self._wording = wording
        self._speed = speed
        self._volume = volume
        self._ended = -math.inf
        self._begun: Effect | None = None

    def wind_down(self, sleepy: bool) -> None:
        self._sleepy_lines = (self._sleepy_lines or 0) if sleepy else None

    def word(self, line: Say) -> Words:
        return self._wording.word(line, self._is_ready)

    def warm_up(self) -> None:
        for code in self._languages.spoken if self._takes_time else ():
            self._languages.narrator(code).warm_up()

    def prepare(self, parts: Iterable[object], need: Need) -> None:
        """Have the speech among `parts` rendered in the background."""
        for part in parts:
            if isinstance(part, Say | Words):
                for utterance in self._utterances(part):
                    self._narrator_of(part).prepare(utterance, need)

    def guess(self, line: Say) -> None:
        """Only its first sentence: the rest is rendered while that one plays."""
        if self._narrator_of(line).is_slow:  # Whole turns are rendered ahead, in a better order.
            return
        for utterance in self._utterances(line)[:1]:
            self._narrator_of(line).prepare(utterance, Need.PERHAPS)

    def forget_guesses(self) -> None:
        for narrator in self._languages.narrators:
            narrator.forget_guesses()

    def play(self, *parts: Part, by_a_child: bool = False) -> None:
        for _ in self.sounding(parts, by_a_child=by_a_child):
            pass

    def sounding(self, parts: Sequence[Part], *, by_a_child: bool = False) -> Iterator[Frame]:
        """Yield each frame heard meanwhile. A caller that leaves early calls `hush`."""
        self.prepare(parts, Need.SOON)
        for part in parts:
            if self._begun and self._begun != part:
                self.hush()
            if isinstance(part, Say | Words):
                yield from self._speak(part, by_a_child=by_a_child and isinstance(part, Words))
            elif isinstance(part, Effect):
                if not self._begun:
                    self._start(part)
                self._begun = None
                yield from self._until_played()
            elif isinstance(part, SentencePlayed):
                self._emit(part)
            elif isinstance(part, Pause):
                yield from self._sound(Clip(silence(part.seconds, 8_000), 8_000))
            else:
                yield from self._breathe()
                yield from self._sound(part)

    def begin(self, effect: Effect) -> bool:
        """Start it now if nothing is playing. If it is the next part asked for, it carries on."""
        if self._device.playback.busy:
            return False
        self._begun = effect
        self._start(effect)
        return True

    def take_back(self) -> None:
        """Fade out what is playing, without waiting."""
        self._begun = None
        self._device.playback.hush()

    def hush(self) -> None:
        self.take_back()
        while self._device.playback.busy:
            self._clock.tick()

    def _is_ready(self, words: Words) -> bool:
        """Only a slow voice is worth choosing other words for."""
        if not (self._takes_time and (narrator := self._narrator_of(words)).is_slow):
            return True
        return all(map(narrator.has, self._director_of(words).utterances(words)))

    def _narrator_of(self, line: Say | Words) -> Narrator:
        return self._languages.narrator(line.language or "")

    def _director_of(self, words: Words) -> Director:
        return Director(self._narrator_of(words), self._speed)

    def _utterances(self, line: Say | Words) -> list[Utterance]:
        words = self._wording.peek(line, self._is_ready) if isinstance(line, Say) else line
        return self._director_of(words).utterances(words) if self._takes_time else []

    def _speak(self, line: Say | Words, *, by_a_child: bool) -> Iterator[Frame]:
        words = self.word(line) if isinstance(line, Say) else line
        director = self._director_of(words) if self._takes_time else None
        phrases = director.phrases(words, self._sleepy_lines) if director else []
        if self._sleepy_lines is not None:
            self._sleepy_lines += 1 if words.key else _STORED_LINE
        if not phrases:
            self._emit(LineSpoken(words.text, by_a_child))
        for place, phrase in enumerate(phrases):
            due = max(self._clock.now(), self._ended + phrase.mood.pause)
            while (clip := self._rendered(self._narrator_of(words), phrase.utterance)) is None:
                yield self._clock.tick()
            if (waited := self._clock.now() - due) > _NOTICEABLE_SECONDS:
                logging.getLogger(__name__).info("Waited %.2f s for speech (%s)", waited, words.key)
            clip = paced(clip, phrase.mood.pace)
            yield from self._breathe(phrase.mood.pause)
            if place == 0:
                self._emit(LineSpoken(words.text, by_a_child))
            yield from self._sound(clip, phrase.mood.level)

    def _rendered(self, narrator: Narrator, utterance: Utterance) -> Clip | None:
        self._clock.await_worker(narrator.prepare(utterance, Need.NOW))
        return narrator.ready(utterance)

    def _breathe(self, seconds: float = _BREATH_SECONDS) -> Iterator[Frame]:
        """A gap before speech, not after it, so that listening starts as soon as a line ends."""
        while self._takes_time and self._clock.now() < self._ended + seconds:
            yield self._clock.tick()

    def _start(self, effect: Effect) -> None:
        self._emit(EffectPlayed(effect.name, self._wording.sound_caption(effect.name)))
        self._queue(self._effects.clip(effect.name))

    def _sound(self, clip: Clip, level: float | None = None) -> Iterator[Frame]:
        self._queue(clip, level)
        yield from self._until_played()

    def _queue(self, clip: Clip, level: float | None = None) -> None:
        if self._takes_time:
            gain = self._volume * (level or mood_of("", self._sleepy_lines).level)
            samples = gain * clip.at(self._device.speaker_rate)
            self._device.playback.add(np.clip(samples, -_CEILING, _CEILING))

    def _until_played(self) -> Iterator[Frame]:
        while self._device.playback.busy:
            yield self._clock.tick()
        self._ended = self._clock.now()
