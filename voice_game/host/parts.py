"""What the host's askers, recorders and readers all work with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voice_game.events import EventReader
from voice_game.family.own_words import OwnWords
from voice_game.hearing.ears import Ears
from voice_game.host.background import BackgroundTalk
from voice_game.host.frame_clock import FrameClock
from voice_game.host.languages import EveningLanguages
from voice_game.host.microphone import Frame, Microphone
from voice_game.host.open_question import OpenQuestion
from voice_game.host.prompt_player import PromptPlayer
from voice_game.languages.language import Language
from voice_game.stories.readback import Part


@dataclass(frozen=True)
class HostParts:
    clock: FrameClock
    microphone: Microphone
    prompts: PromptPlayer
    question: OpenQuestion
    background: BackgroundTalk
    languages: EveningLanguages
    emit: EventReader
    talk_over: bool
    own_words: OwnWords

    @property
    def language(self) -> Language:
        """This is the family's language."""
        return self.languages.language("")

    @property
    def ears(self) -> Ears | None:
        """These listen in the family's language, and are None when there is no microphone."""
        return self.languages.ears("")

    def prompting(self, prompt: Sequence[Part]) -> Iterator[Frame]:
        """The frames of a prompt, and of its echo."""
        yield from self.prompts.sounding(prompt)
        while (frame := self.clock.tick()).echoing:
            yield frame
