"""`doctor`: tries each part that a game needs, and gives the cure for each fault."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace

import numpy as np

from voice_game import folders
from voice_game.app.household import Household, household_for
from voice_game.app.wiring import host_parts
from voice_game.audio.conditioning import SILENT_DB
from voice_game.audio.device import Device
from voice_game.audio.samples import decibels
from voice_game.audio.sound_card import SoundCard
from voice_game.cli.native_output import native_messages_hidden
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import Ask, Effect, Pause, say
from voice_game.errors import GameError
from voice_game.events import Event, LevelMeasured, LineSpoken
from voice_game.family.near_misses import near_misses
from voice_game.family.own_tiles import read_own_things
from voice_game.hearing.ears import Ears
from voice_game.host.frame_clock import MicrophoneLost
from voice_game.host.inputs import Inputs
from voice_game.host.languages import EveningLanguages
from voice_game.host.microphone import Microphone
from voice_game.host.questions import QuestionAsker
from voice_game.launched import LAUNCHER_VARIABLE
from voice_game.messages import Message, sentences, worded
from voice_game.output import show
from voice_game.provision.checksums import is_damaged
from voice_game.provision.installing import is_postponed
from voice_game.speaking.narrator import Narrator, Utterance
from voice_game.stories.shelf import Shelf

_WORD = "elephant"
_NOISY_DB = -38.0
_FAINT = 0.3  # A voice that stays below this on the level meter is too faint.
_PERMISSION = {
    "darwin": Message("doctor.allow_on_macos"),
    "win32": Message("doctor.allow_on_windows"),
}


@dataclass(frozen=True)
class Finding:
    part: str
    text: Message
    fault: bool = False

    @property
    def mark(self) -> Message:
        if self.fault:
            return Message("doctor.fault")
        return Message("doctor.note" if self.part == "degraded" else "doctor.ok")


def doctor(arguments: Namespace) -> None:
    household, faults = household_for(arguments, plays_voices=False), []
    settings = household.settings
    with (
        native_messages_hidden(),
        closing(SoundCard(settings.microphone, settings.speaker)) as card,
    ):
        for finding in examine(household, card, card.problem):
            # The icon's page knows the English marks, and shows a symbol for each.
            mark = finding.mark if LAUNCHER_VARIABLE in os.environ else worded(finding.mark)
            show(Message("doctor.row", mark=mark.ljust(5), part=finding.part, text=finding.text))
            faults += [finding.part] * finding.fault
    if faults:
        raise GameError(Message("doctor.not_working", faults=list(dict.fromkeys(faults))))


def examine(household: Household, device: Device, problem: str = "") -> Iterator[Finding]:
    yield Finding(Message("doctor.log"), Message("doctor.log_at", path=folders.log_file()))
    yield from _models(household)
    yield from _own_files(household)
    if Shelf(household.home / "stories").nearly_full():
        yield Finding(
            Message("doctor.disk"), Message("doctor.disk_nearly_full", home=household.home), True
        )
    with ExitStack() as stack:
        narrator = stack.enter_context(closing(household.engines.narrator()))
        yield _voice(narrator)
        ears = None
        try:
            ears = stack.enter_context(closing(household.engines.ears()))
            ears.warm_up().result()
        except GameError as error:
            ears = None
            yield Finding(Message("doctor.recogniser"), error.message, True)
        for sentence in household.engines.degraded(ears):
            yield Finding(Message("doctor.degraded"), sentence)
        for part, present in (
            (Message("general.speaker"), device.has_speaker),
            (Message("general.microphone"), device.has_microphone),
        ):
            if not present:
                cure = Message("doctor.plug_one_in", key=str(part))
                yield Finding(part, Message("doctor.no_device", problem=problem, cure=cure), True)
        try:
            yield from _room(household, device, narrator, ears)
        except MicrophoneLost:
            yield Finding(Message("general.microphone"), Message("doctor.microphone_lost"), True)


def _models(household: Household) -> Iterator[Finding]:
    for model in household.engines.wanted_models():
        folder = folders.models() / model.name
        if is_postponed(model, folders.models()):
            yield Finding(model.name, Message("first_evening.not_yet"))
        elif not folder.is_dir():
            yield Finding(model.name, Message("doctor.not_installed"))
        elif is_damaged(folder):
            yield Finding(model.name, Message("doctor.damaged"), True)
        else:
            yield Finding(model.name, Message("doctor.installed"))


def _own_files(household: Household) -> Iterator[Finding]:
    decoded, unread = read_own_things(household.home, thorough=True), near_misses(household.home)
    for sentence in dict.fromkeys((*household.notices, *decoded.notices)):
        is_fault = sentence not in unread
        yield Finding(
            Message("doctor.own_files") if is_fault else Message("doctor.degraded"),
            sentence,
            is_fault,
        )


def _voice(narrator: Narrator) -> Finding:
    narrator.render(Utterance("One, two, three.", private=True))
    if narrator.notices:
        return Finding(Message("doctor.voice"), sentences(*narrator.notices), True)
    return Finding(Message("doctor.voice"), Message("doctor.speaks", voice=narrator.voice_name))


def _room(
    household: Household, device: Device, narrator: Narrator, ears: Ears | None
) -> Iterator[Finding]:
    levels = [0.0]

    def watch(event: Event) -> None:
        if isinstance(event, LevelMeasured):
            levels.append(event.level)
        elif isinstance(event, LineSpoken):
            print(" " * 6, worded(Message("general.quoted", text=event.text)), flush=True)

    languages = EveningLanguages(household.language, narrator, ears)
    parts = host_parts(household, device, Inputs(), watch, languages, household.effects())
    clock, prompts = parts.clock, parts.prompts
    prompts.play(Pause(1.0))
    frames = list(prompts.sounding((Effect("lullaby"), say("doctor_speaker"), Pause(2.0))))
    if device.speaker_lost:
        yield Finding(Message("general.speaker"), Message("doctor.speaker_lost"), True)
    elif device.has_speaker:
        yield Finding(Message("general.speaker"), Message("doctor.played"))
    if not device.has_microphone:
        return
    frames += [clock.listen() for _ in range(30)]
    loudness = [decibels(frame.raw.samples) for frame in frames]
    if np.percentile(loudness, 98) <= SILENT_DB:  # Opening it can click.
        permission = _PERMISSION.get(sys.platform, Message("doctor.check_input"))
        yield Finding(
            Message("general.microphone"), Message("doctor.silent", permission=permission), True
        )
        return
    floor = float(np.percentile(loudness, 10))
    if floor > _NOISY_DB:
        yield Finding(Message("general.microphone"), Message("doctor.loud_room", floor=floor), True)
    else:
        yield Finding(Message("general.microphone"), Message("doctor.room_level", floor=floor))
    if device.has_speaker:
        yield _echo(parts.microphone)
    if ears:
        prompt = (say("doctor_word", word=_WORD),)
        ask = Ask("choice", "doctor", None, Profile(), prompt, (_WORD,), _WORD, (), 10.0)
        answer = QuestionAsker(replace(parts, talk_over=False)).ask(ask, prompt)
        if _WORD in (answer.value, answer.likely):
            yield Finding(Message("doctor.hearing"), Message("doctor.understood"))
        elif answer.value is None or max(levels) < _FAINT:
            yield Finding(Message("doctor.hearing"), Message("doctor.faint"), True)
        else:
            yield Finding(Message("doctor.hearing"), Message("doctor.misheard"), True)


def _echo(microphone: Microphone) -> Finding:
    guard = microphone.guard
    echo = (
        Message("doctor.echo_found", delay=guard.delay * 1000, gain=guard.gain)
        if guard.delay
        else Message("doctor.no_echo")
    )
    if guard.can_talk_over:
        return Finding(Message("doctor.echo"), Message("doctor.talk_over", echo=echo))
    cure = Message("doctor.move_speaker")
    return Finding(Message("doctor.echo"), Message("doctor.taking_turns", echo=echo, cure=cure))
