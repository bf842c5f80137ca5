"""The kinds of value that a setting can have: how each is typed, shown and described."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from voice_game.family.ini import as_key, folded
from voice_game.messages import Message

LONGEST_TEXT = 200


@dataclass(frozen=True)
class Choice:
    values: Mapping[str, object]
    synonyms: Mapping[str, str] = field(default_factory=dict)

    @property
    def allowed(self) -> Message:
        return Message("general.either", values=list(self.values))

    def read(self, text: str) -> object:
        word = as_key(text).removesuffix(".").replace("_", "-")
        word = self.synonyms.get(word, word)
        if word not in self.values:
            raise ValueError(text)
        return self.values[word]

    def show(self, value: object) -> str:
        return next((word for word, each in self.values.items() if each == value), str(value))


@dataclass(frozen=True)
class Number:
    least: float
    most: float
    unit: Message  # This follows the range when the setting is described.
    scales: Mapping[str, float]  # What may follow the number, and what that multiplies it by.
    zero: tuple[str, ...] = ()
    whole: bool = False  # A fraction is refused as a change, and rounded if a file has one.

    @property
    def allowed(self) -> Message:
        return Message("settings.range", least=self.least, most=self.most, unit=self.unit)

    def read(self, text: str) -> object:
        text = text.removesuffix(".")
        if folded(text) in self.zero:
            return 0.0
        # An hour and a half is also written "1h30" or "1 h 30 min".
        if hours := re.fullmatch(r"(\d+) ?([a-z]+) ?([0-5]?\d) ?([a-z]*)", folded(text)):
            if self.scales.get(hours[2]) != 60 or (hours[4] and self.scales.get(hours[4]) != 1):
                raise ValueError(text)
            text = str(60 * int(hours[1]) + int(hours[3]))
        match = re.fullmatch(r"\+?(\d+(?:[.,]\d*)?|[.,]\d+) ?(\D*)", folded(text))
        if not match or (match[2] and match[2] not in self.scales):
            raise ValueError(text)
        number = round(float(match[1].replace(",", ".")) * self.scales.get(match[2], 1), 4)
        if not self.least <= number <= self.most:
            raise ValueError(text)
        return number

    def show(self, value: object) -> str:
        return f"{value:g}"


@dataclass(frozen=True)
class FreeText:
    allowed: Message

    def read(self, text: str) -> object:
        # An emoji in a headset's name may be made of several, with joiners between them.
        if len(text) > LONGEST_TEXT or not text.replace("\u200d", "").isprintable():
            raise ValueError(text)
        return text

    def show(self, value: object) -> str:
        return str(value)


ValueKind = Choice | Number | FreeText

YES_OR_NO = Choice(
    {"yes": True, "no": False},
    dict.fromkeys(("y", "true", "on", "1", "oui", "o", "vrai"), "yes")
    | dict.fromkeys(("n", "false", "off", "0", "non", "faux"), "no"),
)
