"""Writing in other scripts: which way it runs, and what to show where no font has a letter."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from xml.sax.saxutils import escape

import regex
import resvg_py
from anyascii import anyascii

from voice_game.messages import Message

# resvg takes any letter that these lack from another of the system's fonts.
FONTS = "Georgia, DejaVu Serif, Noto Serif, Liberation Serif, Noto Sans, DejaVu Sans, serif"
_IN_NO_FONT = "\u0378"  # Unicode has never assigned it.
_AFTER_A_SENTENCE = regex.compile(r"(?<=[.!?…؟]) (?=\w)")


def runs(text: str) -> Iterator[tuple[str, bool]]:
    """Whole sentences that go the same way, and whether that is from right to left."""
    for leftwards, sentences in groupby(_AFTER_A_SENTENCE.split(text), _is_right_to_left):
        yield " ".join(sentences), leftwards


def directed(line: str, leftwards: bool) -> str:
    """resvg and most players lay out every line from the left unless it says otherwise."""
    return f"\N{RIGHT-TO-LEFT EMBEDDING}{line}\N{POP DIRECTIONAL FORMATTING}" if leftwards else line


def with_directions(text: str) -> str:
    return " ".join(directed(*run) for run in runs(text))


def drawable(text: str) -> str:
    """A word that would have empty boxes in it is romanised."""
    words = unicodedata.normalize("NFC", text).split(" ")
    return " ".join(word if all(map(_has_glyph, word)) else anyascii(word) for word in words)


def font_notices(text: str) -> list[Message]:
    """A sentence for the adult about each script that this computer cannot draw."""
    if not _has_glyph("a"):
        return [Message("sharing.no_font")]
    missing = (each for each in unicodedata.normalize("NFC", text) if not _has_glyph(each))
    scripts = {unicodedata.name(each, "rare").split()[0] for each in missing if each.isalnum()}
    return [
        Message("sharing.no_font_for_script", script=script if script == "CJK" else script.title())
        for script in sorted(scripts)
    ]


def _is_right_to_left(sentence: str) -> bool:
    """Goes by the first letter, or by most letters if the sentence opens with a name in another
    script.
    """
    kinds = (unicodedata.bidirectional(letter) for letter in sentence)
    leftwards = [kind != "L" for kind in kinds if kind in ("L", "R", "AL")]
    return bool(leftwards) and (leftwards[0] or 2 * sum(leftwards) > len(leftwards))


def _has_glyph(letter: str) -> bool:
    """Only resvg knows which fonts it finds, so the letter is drawn and looked at."""
    if unicodedata.category(letter)[0] in "CZ":
        return True
    return _drawn("a" if letter.isascii() else letter) != _drawn(_IN_NO_FONT)


@cache
def _drawn(letter: str) -> bytes:
    return resvg_py.svg_to_bytes(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" font-family="{FONTS}">'
        f'<text x="10" y="20" font-size="16">{escape(letter)}</text></svg>'
    )
