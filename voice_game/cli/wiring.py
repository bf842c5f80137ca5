"""Builds the host's parts on one device, for a game and for `doctor`."""

from collections.abc import Callable

from voice_game.audio.device import Device
from voice_game.audio.effects import Effects
from voice_game.cli.household import Household
from voice_game.events import EventReader
from voice_game.hearing.ears import Ears
from voice_game.host.background import BackgroundTalk
from voice_game.host.frame_clock import FrameClock
from voice_game.host.inputs import Inputs
from voice_game.host.microphone import Microphone
from voice_game.host.open_question import OpenQuestion
from voice_game.host.parts import HostParts
from voice_game.host.prompt_player import PromptPlayer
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
        settings.talk_over,
    )  # fmt: skip
