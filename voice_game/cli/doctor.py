"""`doctor`: the sound check, at a terminal or on the icon's page."""

from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from voice_game.app.household import household_for
from voice_game.app.sound_check import Finding, examine
from voice_game.audio.choosing import ROLES, Devices, is_plugged_in
from voice_game.audio.sound_card import SoundCard
from voice_game.cli.native_output import native_messages_hidden
from voice_game.errors import GameError
from voice_game.events import Event, LevelMeasured, LineSpoken
from voice_game.launched import is_launched, report_check
from voice_game.messages import Message, worded
from voice_game.output import show

# In the order that they are shown.
_MARKS = {
    "fault": Message("doctor.fault"),
    "note": Message("doctor.note"),
    "ok": Message("doctor.ok"),
}
_LABELS = {
    "microphone": Message("doctor.microphone"),
    "speaker": Message("doctor.speaker"),
    "usual": Message("doctor.usual"),
    "level": Message("doctor.level"),
    "details": Message("doctor.details"),
    "well": Message("doctor.all_is_well"),
}
_ABSENT = {"microphone": Message("doctor.no_microphone"), "speaker": Message("doctor.no_speaker")}
_SHUT = {"microphone": Message("doctor.microphone_shut"), "speaker": Message("doctor.speaker_shut")}


def doctor(arguments: Namespace) -> None:
    household = household_for(arguments, plays_voices=False)
    chosen = {"microphone": household.settings.microphone, "speaker": household.settings.speaker}
    with native_messages_hidden():
        names = Devices().names()
        labels = {name: worded(label) for name, label in _LABELS.items()}
        report_check(words=labels, devices=names, chosen=chosen)
        # A chosen device that has gone is one fault, and the rest is checked with the usual one.
        gone = {r: name for r, name in chosen.items() if name and not is_plugged_in(r, name)}
        microphone, speaker = ("" if role in gone else chosen[role] for role in ROLES)
        with closing(SoundCard(microphone, speaker)) as card:
            found = [*_devices(card, names, gone), *examine(household, card, _watch)]
    found.sort(key=lambda finding: list(_MARKS).index(finding.mark))
    report_check(findings=[[f.mark, worded(f.text), worded(f.cure or "")] for f in found])
    for finding in () if is_launched() else found:
        text = Message("general.sentences", parts=[p for p in (finding.text, finding.cure) if p])
        show(Message("doctor.row", mark=worded(_MARKS[finding.mark]).ljust(5), text=text))
    if faults := sum(finding.mark == "fault" for finding in found):
        raise GameError(Message("doctor.faults", count=faults))


def _watch(event: Event) -> None:
    if isinstance(event, LevelMeasured):
        report_check(level=event.level)
    elif isinstance(event, LineSpoken):
        show(Message("doctor.saying", text=event.text))


def _devices(
    card: SoundCard, names: Mapping[str, Sequence[str]], gone: Mapping[str, str]
) -> Iterator[Finding]:
    if card.unavailable:
        yield Finding("fault", Message("doctor.no_sound"), card.unavailable)
        return
    for role, is_open in (("microphone", card.has_microphone), ("speaker", card.has_speaker)):
        choose = Message("doctor.choose_by_name", role=role, names=list(names[role]))
        choose = Message("doctor.choose_below") if is_launched() else choose
        if not names[role]:
            yield Finding("fault", _ABSENT[role], Message("doctor.plug_in"))
        elif role in gone:
            cure = Message("doctor.plug_or", choose=choose)
            yield Finding("fault", Message("doctor.gone", name=gone[role]), cure)
        elif not is_open:
            yield Finding("fault", _SHUT[role], Message("doctor.close_or", choose=choose))
