"""The microphones and speakers that a parent can choose from, and how loud one hears."""

import re
from collections.abc import Iterable

from voice_game.audio.samples import Samples, decibels
from voice_game.audio.sound_card import SoundCard
from voice_game.log import logged

ROLES = {"microphone": "input", "speaker": "output"}
_METER_FLOOR_DB, _METER_SPAN_DB = -60.0, 45.0
_BLOCKS_A_READING = 5
_SHORTEST_LIMIT = 31
# A card's number changes with the order of plugging in, so a name is kept without it.
_CARD_NUMBER = re.compile(r" \(hw:\d+,\d+\)$")


def meter_level(samples: Samples) -> float:
    """From 0 to 1."""
    return round(min(1, max(0, (decibels(samples) - _METER_FLOOR_DB) / _METER_SPAN_DB)), 2)


def is_plugged_in(role: str, wanted: str) -> bool:
    return any(wanted.casefold() in name.casefold() for name in _every_name(role))


def _every_name(role: str) -> list[str]:
    """Windows lists each device once for each host API. The usual one's names come first."""
    with logged("Sound is not available", Exception):  # A SoundCard tells the adult why.
        import sounddevice

        usual = sounddevice.default.hostapi
        found = sorted(sounddevice.query_devices(), key=lambda each: each["hostapi"] != usual)
        return [each["name"] for each in found if each[f"max_{ROLES[role]}_channels"]]
    return []


def _distinct(names: Iterable[str]) -> list[str]:
    """One host API cuts a name short, and another gives it whole."""
    plain = (_CARD_NUMBER.sub("", name) for name in names)
    first: dict[str, str] = {}
    for name in plain:
        first.setdefault(name[:_SHORTEST_LIMIT], name)
    return list(first.values())


class Devices:
    """PortAudio lists devices only as it starts, so a fresh list needs a fresh process."""

    def __init__(self) -> None:
        self._card: SoundCard | None = None

    def names(self) -> dict[str, list[str]]:
        return {role: _distinct(_every_name(role)) for role in ROLES}

    def level(self, microphone: str) -> float | None:
        """That of the next tenth of a second. None if the microphone gives nothing."""
        card = self._card = self._card or SoundCard(microphone)
        loudest = max(meter_level(card.read().microphone) for _ in range(_BLOCKS_A_READING))
        return loudest if card.has_microphone and not card.microphone_lost else None
