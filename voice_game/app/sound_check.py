"""Tries each part that a game needs, and gives the cure for each fault."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from voice_game import folders
from voice_game.app.household import Household
from voice_game.app.wiring import host_parts
from voice_game.audio.choosing import meter_level
from voice_game.audio.conditioning import SILENT_DB
from voice_game.audio.device import Device
from voice_game.audio.samples import decibels
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import Ask, Effect, Pause, say
from voice_game.errors import GameError
from voice_game.events import Event, EventReader, LevelMeasured
from voice_game.family.near_misses import near_misses
from voice_game.family.own_tiles import read_own_things
from voice_game.hearing.ears import Ears
from voice_game.host.frame_clock import MicrophoneLost
from voice_game.host.inputs import Inputs
from voice_game.host.languages import EveningLanguages
from voice_game.host.microphone import Microphone
from voice_game.host.questions import QuestionAsker
from voice_game.messages import Message
from voice_game.provision.checksums import is_damaged
from voice_game.provision.installing import is_postponed
from voice_game.speaking.narrator import Narrator, Utterance
from voice_game.stories.shelf import Shelf

_WORD = "elephant"
_NOISY_DB = -38.0
_FAINT = 0.3  # A voice that stays below this on the level meter is too faint.
_FRAMES_A_READING = 3
_PERMISSION = {
    "darwin": Message("doctor.allow_on_macos"),
    "win32": Message("doctor.allow_on_windows"),
}


@dataclass(frozen=True)
class Finding:
    """A `note` is something that the game does without, and `ok` something that works."""

    mark: Literal["fault", "note", "ok"]
    text: Message
    cure: Message | None = None


def examine(household: Household, device: Device, emit: EventReader) -> Iterator[Finding]:
    """`emit` gets what the narrator says, and the microphone's level."""
    yield from _models(household)
    yield from _own_files(household)
    if Shelf(household.home / "stories").nearly_full():
        cure = Message("doctor.free_space", folder=household.home)
        yield Finding("fault", Message("doctor.disk_full"), cure)
    with ExitStack() as stack:
        narrator = stack.enter_context(closing(household.engines.narrator()))
        yield from _voice(narrator)
        ears = None
        try:
            ears = stack.enter_context(closing(household.engines.ears()))
            ears.warm_up().result()
        except GameError as error:
            ears = None
            yield Finding("fault", Message("doctor.cannot_understand"), error.message)
        yield from (Finding("note", sentence) for sentence in household.engines.degraded(ears))
        try:
            yield from _room(household, device, narrator, ears, emit)
        except MicrophoneLost:
            yield Finding("fault", Message("doctor.microphone_lost"), Message("doctor.plug_again"))
    yield Finding("ok", Message("doctor.log", path=folders.log_file()))


def _models(household: Household) -> Iterator[Finding]:
    for model in household.engines.wanted_models():
        folder = folders.models() / model.name
        if is_postponed(model, folders.models()):
            yield Finding("note", Message("doctor.model_awaited", model=model.name))
        elif not folder.is_dir():
            yield Finding("note", Message("doctor.model_absent", model=model.name))
        elif is_damaged(folder):
            damaged = Message("doctor.model_damaged", model=model.name)
            yield Finding("fault", damaged, Message("doctor.repair"))
        else:
            yield Finding("ok", Message("doctor.model_installed", model=model.name))


def _own_files(household: Household) -> Iterator[Finding]:
    decoded, unread = read_own_things(household.home, thorough=True), near_misses(household.home)
    for sentence in dict.fromkeys((*household.notices, *decoded.notices)):
        if sentence in unread:
            yield Finding("note", sentence)
        else:
            yield Finding("fault", Message("doctor.own_file"), sentence)


def _voice(narrator: Narrator) -> Iterator[Finding]:
    narrator.render(Utterance("One, two, three.", private=True))
    yield from (Finding("fault", Message("doctor.voice_trouble"), why) for why in narrator.notices)
    if not narrator.notices:
        yield Finding("ok", Message("doctor.voice_speaks", voice=narrator.voice_name))


def _room(
    household: Household, device: Device, narrator: Narrator, ears: Ears | None, emit: EventReader
) -> Iterator[Finding]:
    levels = [0.0]

    def watch(event: Event) -> None:
        if isinstance(event, LevelMeasured):
            levels.append(event.level)
        emit(event)

    languages = EveningLanguages(household.language, narrator, ears)
    parts = host_parts(household, device, Inputs(), watch, languages, household.effects())
    clock, prompts = parts.clock, parts.prompts
    prompts.play(Pause(1.0))
    frames = []
    for frame in prompts.sounding((Effect("lullaby"), say("doctor_speaker"), Pause(2.0))):
        frames.append(frame)
        if len(frames) % _FRAMES_A_READING == 0:
            emit(LevelMeasured(meter_level(frame.raw.samples)))
    if device.speaker_lost:
        yield Finding("fault", Message("doctor.speaker_lost"), Message("doctor.plug_again"))
    elif device.has_speaker:
        yield Finding("ok", Message("doctor.played"))
    if not device.has_microphone:
        return
    frames += [clock.listen() for _ in range(30)]
    loudness = [decibels(frame.raw.samples) for frame in frames]
    if np.percentile(loudness, 98) <= SILENT_DB:  # Opening it can click.
        cure = _PERMISSION.get(sys.platform, Message("doctor.unmute"))
        yield Finding("fault", Message("doctor.only_silence"), cure)
        return
    floor = float(np.percentile(loudness, 10))
    if floor > _NOISY_DB:
        yield Finding("fault", Message("doctor.loud_room"), Message("doctor.turn_off"))
    yield Finding("note" if floor > _NOISY_DB else "ok", Message("doctor.room", level=round(floor)))
    if device.has_speaker:
        yield _echo(parts.microphone)
    if ears:
        prompt = (say("doctor_word", word=_WORD),)
        ask = Ask("choice", "doctor", None, Profile(), prompt, (_WORD,), _WORD, (), 10.0)
        answer = QuestionAsker(replace(parts, talk_over=False)).ask(ask, prompt)
        if _WORD in (answer.value, answer.likely):
            yield Finding("ok", Message("doctor.understood"))
        elif answer.value is None or max(levels) < _FAINT:
            yield Finding("fault", Message("doctor.no_voice"), Message("doctor.come_closer"))
        else:
            yield Finding("fault", Message("doctor.not_the_word"), Message("doctor.try_in_quiet"))


def _echo(microphone: Microphone) -> Finding:
    guard, echo = microphone.guard, Message("doctor.no_echo")
    if guard.delay:
        echo = Message("doctor.echo", delay=round(guard.delay * 1000), gain=guard.gain)
    if guard.can_talk_over:
        return Finding("ok", Message("doctor.talk_over", echo=echo))
    return Finding("note", Message("doctor.take_turns", echo=echo))
