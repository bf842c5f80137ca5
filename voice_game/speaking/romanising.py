"""Other scripts and rare accents in letters that a voice can read, where it would name them."""

import regex
from anyascii import anyascii

from voice_game.speaking.names import has_vowel, is_readable

_WORD = regex.compile(r"[\p{L}\p{M}\u200c]+|\S")
# These write few vowels or none, so their romanised words would only be noises.
_ABJAD = regex.compile(r"[\p{Arabic}\p{Hebrew}\p{Syriac}](?<=\p{L})")


def romanised(text: str) -> str:
    """A word that cannot be said that way is left out."""
    return _WORD.sub(lambda found: _romanised_word(found[0]), text)


def _romanised_word(word: str) -> str:
    if all(map(is_readable, word)):
        return word
    latin = "".join(each if is_readable(each) else anyascii(each) for each in word)
    if not word[0].isalpha():
        return latin
    if _ABJAD.search(word) or not has_vowel(latin):
        return ""
    return regex.sub(r"\P{L}", "", latin)
