"""Builds the host's parts on one device, for a game and for `doctor`."""

from collections.abc import Callable
from dataclasses import replace

from voice_game import folders
from voice_game.app.household import Household, household_for
from voice_game.audio.device import Device
from voice_game.audio.effects import Effects
from voice_game.events import EventReader
from voice_game.family.own_words import OwnWords
from voice_game.hearing.ears import Ears
from voice_game.host.background import BackgroundTalk
from voice_game.host.frame_clock import FrameClock
from voice_game.host.inputs import Inputs
from voice_game.host.microphone import Microphone
from voice_game.host.open_question import OpenQuestion
from voice_game.host.parts import HostParts
from voice_game.host.prompt_player import PromptPlayer
from voice_game.languages.loading import available
from voice_game.languages.wording import Wording
from voice_game.speaking.narrator import Narrator


def host_parts(
    household: Household,
    device: Device,
    inputs: Inputs,
    emit: EventReader,
    narrator: Narrator,
    effects: Effects,
    ears: Ears | None,
    *,
    wording: Wording | None = None,
    watched: bool = False,
    was_suspended: Callable[[], bool] = lambda: False,
) -> HostParts:
    settings, language, microphone = household.settings, household.language, Microphone(device)
    clock = FrameClock(device, microphone, inputs, emit, was_suspended)
    prompts = PromptPlayer(
        clock, device, emit, narrator, effects, wording or Wording(language),
        speed=settings.speed, volume=settings.volume, watched=watched,
    )  # fmt: skip
    question = OpenQuestion(inputs, emit, language)
    return HostParts(
        clock, microphone, prompts, question, BackgroundTalk(), language, emit, ears,
        settings.talk_over, OwnWords(household.home),
    )  # fmt: skip


class OtherLanguages:
    """A story is framed in its own language. That voice is loaded only once a story needs it."""

    def __init__(
        self,
        household: Household,
        parts: HostParts,
        device: Device,
        effects: Effects,
        watched: bool,
    ) -> None:
        self._household, self._parts, self._device = household, parts, device
        self._effects, self._watched = effects, watched
        self._players = {household.language.code: parts.prompts}
        self._narrators: list[Narrator] = []

    @property
    def notices(self) -> list[str]:
        return [notice for narrator in self._narrators for notice in narrator.notices]

    def prompts_in(self, code: str) -> PromptPlayer:
        parts, settings = self._parts, self._household.settings
        if code not in self._players and code in available(folders.own_languages()):
            language = household_for(story_language=code).language
            narrator = replace(self._household, language=language).engines.narrator()
            self._narrators.append(narrator)
            self._players[code] = PromptPlayer(
                parts.clock, self._device, parts.emit, narrator, self._effects, Wording(language),
                speed=settings.speed, volume=settings.volume, watched=self._watched,
            )  # fmt: skip
        return self._players.get(code, parts.prompts)

    def close(self) -> None:
        for narrator in self._narrators:
            narrator.close()
