"""Records a story's read-back with no speaker, for the page and for exports."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

from voice_game.app.household import Household
from voice_game.app.wiring import evening_languages, host_parts
from voice_game.audio.samples import Clip
from voice_game.audio.tape import Tape
from voice_game.conversation.steps import Effect, Say
from voice_game.events import SentencePlayed, broadcast
from voice_game.host.audio_play import AudioPlay
from voice_game.host.inputs import Inputs
from voice_game.languages.wording import Wording, Words
from voice_game.messages import Message
from voice_game.speaking.normalising import Normaliser
from voice_game.stories.readback import positions, script, world_of
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story

_FADE_OUT_SECONDS = 0.4


class Studio:
    """Renders stories in the household's language. Use it from one thread at a time."""

    def __init__(self, household: Household) -> None:
        # The family's volume suits their speaker, and nobody else's.
        household = replace(household, settings=replace(household.settings, volume=1.0))
        self._tape, effects = Tape(), household.effects()
        self._household, self._effects = household, effects
        self._narrator = household.engines.narrator()
        self._languages = evening_languages(household, self._narrator, None)
        parts = host_parts(household, self._tape, Inputs(), broadcast(()), self._languages, effects)
        self._play = AudioPlay(
            parts, self._tape, effects, music=household.settings.has_music, volume=1.0
        )

    def pieces(self, shelf: Shelf, story: Story, *, narrated: bool = False) -> Iterator[Clip]:
        """The whole read-back, cut after each position."""
        self._play.begin_music(story)
        for position in positions(story):
            self._perform(shelf, story, position, narrated)
            yield self._tape.cut()

    def piece(self, shelf: Shelf, story: Story, position: int, start: float) -> Clip:
        """What `pieces` have from `start` seconds on, for a player that joins the pieces up."""
        self._play.begin_music(story, start)
        self._perform(shelf, story, position)
        return self._tape.cut()

    def alone(self, shelf: Shelf, story: Story, position: int, *, narrated: bool = False) -> Clip:
        """A piece whose music fades in and out."""
        self._play.begin_music(story)
        self._perform(shelf, story, position, narrated)
        self._play.hush(_FADE_OUT_SECONDS)
        return self._tape.cut()

    @property
    def notices(self) -> list[Message]:
        return [*self._narrator.notices, *self._languages.notices, *self._effects.notices]

    def fingerprint(self, shelf: Shelf, story: Story, *, narrated: bool = False) -> str:
        """Differs whenever the read-back would. Nothing is rendered."""
        household, settings = self._household, self._household.settings
        wording = Wording(household.language, others=self._languages.language)
        normalise = Normaliser(household.language, settings.children)
        manner = self._narrator.voice_name, settings.voice, settings.speed, settings.quiet
        digest = hashlib.sha256(ascii((manner, settings.has_music and world_of(story))).encode())
        for position in positions(story):
            for part in script(shelf, story, position, narrated=narrated):
                match wording.peek(part) if isinstance(part, Say) else part:
                    case Clip() as clip:
                        digest.update(clip.samples.tobytes())
                    case Words() as words:
                        digest.update(ascii(normalise(words.text)).encode())
                    case Effect(name) if (own := household.own_tiles.get(name)) and own.sound:
                        digest.update(self._effects.clip(name).samples.tobytes())
                    case SentencePlayed():
                        pass  # It is shown, and not heard.
                    case other:
                        digest.update(ascii(other).encode())
        return digest.hexdigest()

    def close(self) -> None:
        self._languages.close()
        self._narrator.close()

    def _perform(self, shelf: Shelf, story: Story, position: int, narrated: bool = False) -> None:
        for _ in self._play.sounding(shelf, story, position, narrated=narrated):
            pass
