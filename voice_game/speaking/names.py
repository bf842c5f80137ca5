"""Which names the narrator can only guess at."""

import unicodedata

# What every English and French voice can read. Any other letter is romanised first.
_READABLE = "cp1252"


def is_readable(letter: str) -> bool:
    return bool(letter.encode(_READABLE, "ignore"))


def needs_said_as(name: str) -> bool:
    """Whether it would be romanised, or has no letter to say."""
    letters = [each for each in unicodedata.normalize("NFC", name) if each.isalpha()]
    return bool(name.strip()) and not (letters and all(map(is_readable, letters)))
