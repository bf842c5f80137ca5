"""`doctor`: tries each part that a game needs, and gives the cure for each fault."""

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
from voice_game.messages import Message
from voice_game.output import printable
from voice_game.provision.checksums import is_damaged
from voice_game.provision.installing import is_postponed
from voice_game.speaking.narrator import Narrator, Utterance
from voice_game.stories.shelf import Shelf

_WORD = "elephant"
_NOISY_DB = -38.0
_FAINT = 0.3  # On the level meter.
_PERMISSION = {
    "darwin": "allow the game or terminal in System Settings > Privacy & Security > Microphone",
    "win32": "allow desktop apps in Settings > Privacy & security > Microphone",
}


@dataclass(frozen=True)
class Finding:
    part: str
    text: str
    fault: bool = False

    @property
    def mark(self) -> str:
        return "FAULT" if self.fault else "note" if self.part == "degraded" else "ok"


def doctor(arguments: Namespace) -> None:
    household, faults = household_for(arguments, plays_voices=False), []
    settings = household.settings
    with (
        native_messages_hidden(),
        closing(SoundCard(settings.microphone, settings.speaker)) as card,
    ):
        for finding in examine(household, card, card.problem):
            print(
                printable(f"{finding.mark:5}  {finding.part}: {finding.text}"),
                flush=True,
            )
            faults += [finding.part] * finding.fault
    if faults:
        raise GameError(f"Not working: {', '.join(dict.fromkeys(faults))}; the cures are above.")


def examine(household: Household, device: Device, problem: str = "") -> Iterator[Finding]:
    yield Finding("log", f"faults are noted in {folders.log_file()}")
    yield from _models(household)
    yield from _own_files(household)
    if Shelf(household.home / "stories").nearly_full():
        yield Finding("disk", f"nearly full; free some space in {household.home}.", True)
    with ExitStack() as stack:
        narrator = stack.enter_context(closing(household.engines.narrator()))
        yield _voice(narrator)
        ears = None
        try:
            ears = stack.enter_context(closing(household.engines.ears()))
            ears.warm_up().result()
        except GameError as error:
            ears = None
            yield Finding("recogniser", str(error), True)
        for sentence in household.engines.degraded(ears):
            yield Finding("degraded", sentence)
        for part, present in (
            ("speaker", device.has_speaker),
            ("microphone", device.has_microphone),
        ):
            if not present:
                cure = f"Plug one in, or name it with `voice-game settings {part} NAME`."
                yield Finding(part, f"none found. {problem} {cure}", True)
        try:
            yield from _room(household, device, narrator, ears)
        except MicrophoneLost:
            yield Finding("microphone", "it stopped sending sound; plug it in again.", True)


def _models(household: Household) -> Iterator[Finding]:
    for model in household.engines.wanted_models():
        folder = folders.models() / model.name
        if is_postponed(model, folders.models()):
            yield Finding(model.name, Message("first_evening.not_yet"))
        elif not folder.is_dir():
            yield Finding(model.name, "not installed; `voice-game setup` tries to fetch it.")
        elif is_damaged(folder):
            yield Finding(model.name, "damaged; run `voice-game setup` to replace it.", True)
        else:
            yield Finding(model.name, "installed.")


def _own_files(household: Household) -> Iterator[Finding]:
    decoded, unread = read_own_things(household.home, thorough=True), near_misses(household.home)
    for sentence in dict.fromkeys((*household.notices, *decoded.notices)):
        is_fault = sentence not in unread
        yield Finding("your files" if is_fault else "degraded", sentence, is_fault)


def _voice(narrator: Narrator) -> Finding:
    narrator.render(Utterance("One, two, three.", private=True))
    if narrator.notices:
        return Finding("voice", " ".join(narrator.notices), True)
    return Finding("voice", f"{narrator.voice_name} speaks.")


def _room(
    household: Household, device: Device, narrator: Narrator, ears: Ears | None
) -> Iterator[Finding]:
    levels = [0.0]

    def watch(event: Event) -> None:
        if isinstance(event, LevelMeasured):
            levels.append(event.level)
        elif isinstance(event, LineSpoken):
            print(f"       “{event.text}”", flush=True)

    languages = EveningLanguages(household.language, narrator, ears)
    parts = host_parts(household, device, Inputs(), watch, languages, household.effects())
    clock, prompts = parts.clock, parts.prompts
    prompts.play(Pause(1.0))
    frames = list(prompts.sounding((Effect("lullaby"), say("doctor_speaker"), Pause(2.0))))
    if device.speaker_lost:
        yield Finding("speaker", "it stopped taking sound; plug it in again.", True)
    elif device.has_speaker:
        yield Finding("speaker", "a tune and a voice were played. If you heard none, turn it up.")
    if not device.has_microphone:
        return
    frames += [clock.listen() for _ in range(30)]
    loudness = [decibels(frame.raw.samples) for frame in frames]
    if np.percentile(loudness, 98) <= SILENT_DB:  # Opening it can click.
        permission = _PERMISSION.get(sys.platform, "check the input in your sound settings")
        yield Finding("microphone", f"it gives only silence; unmute it, and {permission}.", True)
        return
    floor = float(np.percentile(loudness, 10))
    if floor > _NOISY_DB:
        yield Finding("microphone", f"the room is loud ({floor:.0f} dB); turn off what hums.", True)
    else:
        yield Finding("microphone", f"the room is at {floor:.0f} dB.")
    if device.has_speaker:
        yield _echo(parts.microphone)
    if ears:
        prompt = (say("doctor_word", word=_WORD),)
        ask = Ask("choice", "doctor", None, Profile(), prompt, (_WORD,), _WORD, (), 10.0)
        answer = QuestionAsker(replace(parts, talk_over=False)).ask(ask, prompt)
        if _WORD in (answer.value, answer.likely):
            yield Finding("hearing", "the word was understood.")
        elif answer.value is None or max(levels) < _FAINT:
            yield Finding(
                "hearing", "no voice, or a faint one; come closer or raise the input level.", True
            )
        else:
            yield Finding("hearing", "a voice, but not the word; try again in a quiet room.", True)


def _echo(microphone: Microphone) -> Finding:
    guard = microphone.guard
    echo = (
        f"{guard.delay * 1000:.0f} ms late, gain {guard.gain:.2f}" if guard.delay else "none found"
    )
    if guard.can_talk_over:
        return Finding("echo", f"{echo}; children can talk over the narrator.")
    cure = "Moving the speaker away from the microphone may allow talking over it."
    return Finding("echo", f"{echo}; the game will take turns. {cure}")
