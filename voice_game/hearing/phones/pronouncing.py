"""The phones of a word: from pocketsphinx's English dictionary, or by a language's own rules."""

import importlib.util
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from voice_game.errors import GameError

Phones = tuple[str, ...]
Rule = tuple[re.Pattern[str], Phones]

# Three nasal vowels, those of "deux" and "tu", and a French and a rolled R.
NEAREST_ENGLISH = {
    "AN": "AA",
    "IN": "AE",
    "ON": "OW",
    "EU": "UH",
    "UE": "UW",
    "RH": "HH",
    "RR": "R",
}
_ENGLISH = (
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW "
    "V W Y Z ZH"
)
PHONES = (*_ENGLISH.split(), *NEAREST_ENGLISH)
DICTIONARY_FILE = "cmudict-en-us.dict"
_LONGEST_ENTRIES = 1000  # Characters, for all of one word's ways.


class Dictionary:
    """Searched as plain text, which takes a tenth of the memory of a table."""

    def __init__(self, path: Path) -> None:
        self._text = "\n" + path.read_text(encoding="utf-8")

    def ways(self, word: str) -> list[Phones]:
        start = self._text.find(f"\n{word} ")
        nearby = self._text[start : start + _LONGEST_ENTRIES] if start >= 0 else ""
        entries = re.findall(rf"\n{re.escape(word)}(?:\(\d\))? (.+)", nearby)
        return [tuple(entry.split()) for entry in entries]


def installed_models() -> Path | None:
    """None where pocketsphinx has no build. It is not imported, as that opens the sound card."""
    spec = importlib.util.find_spec("pocketsphinx")
    return Path(spec.origin).parent / "model" / "en-us" if spec and spec.origin else None


@cache
def read_rules(lines: tuple[str, ...]) -> list[Rule]:
    """Each line is a regular expression, then the phones nearest to its sound."""
    rules = []
    for line in lines:
        try:
            pattern, *phones = line.split()
            if unknown := set(phones) - set(PHONES):
                raise ValueError(f"{min(unknown)} is not one of {' '.join(PHONES)}")
            rules.append((re.compile(pattern), tuple(phones)))
        except (re.error, ValueError) as error:
            raise GameError(
                f"The rule “{line}” in the language's `phones` cannot be used ({error}); "
                "correct it."
            ) from error
    return rules


def by_rules(word: str, rules: Sequence[Rule]) -> list[Phones]:
    """At each letter, the first rule that fits. No way at all if a letter has none."""
    said: Phones = ()
    at = 0
    while at < len(word):
        for pattern, phones in rules:
            if (match := pattern.match(word, at)) and match.end() > at:
                said, at = said + phones, match.end()
                break
        else:
            return []
    return [said] if said else []
