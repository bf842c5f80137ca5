"""Builds the host's parts on one device, for a game and for `doctor`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from voice_game import folders
from voice_game.app.household import Household
from voice_game.audio.device import Device
from voice_game.audio.effects import Effects
from voice_game.events import EventReader
from voice_game.family.own_words import OwnWords
from voice_game.hearing.ears import Ears
from voice_game.host.background import BackgroundTalk
from voice_game.host.frame_clock import FrameClock
from voice_game.host.inputs import Inputs
from voice_game.host.languages import EveningLanguages
from voice_game.host.microphone import Microphone
from voice_game.host.open_question import OpenQuestion
from voice_game.host.parts import HostParts
from voice_game.host.prompt_player import PromptPlayer
from voice_game.languages.language import Language
from voice_game.languages.loading import available
from voice_game.languages.wording import Wording
from voice_game.speaking.narrator import Narrator


def host_parts(
    household: Household,
    device: Device,
    inputs: Inputs,
    emit: EventReader,
    languages: EveningLanguages,
    effects: Effects,
    *,
    wording: Wording | None = None,
    watched: bool = False,
    was_suspended: Callable[[], bool] = lambda: False,
) -> HostParts:
    settings, language, microphone = household.settings, household.language, Microphone(device)
    wording = wording or Wording(language, others=languages.language)
    clock = FrameClock(device, microphone, inputs, emit, was_suspended)
    prompts = PromptPlayer(
        clock, device, emit, languages, effects, wording,
        speed=settings.speed, volume=settings.volume, watched=watched,
    )  # fmt: skip
    question = OpenQuestion(inputs, emit, languages)
    return HostParts(
        clock, microphone, prompts, question, BackgroundTalk(), languages, emit,
        settings.talk_over, OwnWords(household.home),
    )  # fmt: skip


def evening_languages(
    household: Household, narrator: Narrator, ears: Ears | None, *, by_touch: bool = False
) -> EveningLanguages:
    loader, childrens = _Loader(household, by_touch), household.childrens_languages
    return EveningLanguages(household.language, narrator, ears, loader, childrens)


@dataclass(frozen=True)
class _Loader:
    household: Household
    by_touch: bool

    def language(self, code: str) -> Language | None:
        if code not in available(folders.own_languages()):
            return None
        language = self.household.in_language(code).language
        return language.by_touch() if self.by_touch else language

    def narrator(self, language: Language) -> Narrator:
        return replace(self.household, language=language).engines.narrator()

    def ears(self, language: Language) -> Ears | None:
        engines = replace(self.household, language=language).engines
        is_different = engines.can_hear and not engines.hears_as(self.household.engines)
        return engines.ears() if is_different else None
