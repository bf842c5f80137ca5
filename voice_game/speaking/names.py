"""Which names the narrator can only guess at."""

import re
import unicodedata

# What every English and French voice can read. Any other letter is romanised first.
_READABLE = "cp1252"


def is_readable(letter: str) -> bool:
    return bool(letter.encode(_READABLE, "ignore"))


def has_vowel(word: str) -> bool:
    """A voice spells out a word that has none."""
    return bool(re.search(r"(?i)[aeiouyà-æè-ïò-öø-ýÿœ]", word))


def needs_said_as(name: str) -> bool:
    """Whether it would be romanised, spelt out or left unsaid. Initials are meant to be spelt."""
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFC", name)))
    is_sayable = all(map(is_readable, letters)) and (has_vowel(letters) or letters.isupper())
    return bool(name.strip()) and not is_sayable
