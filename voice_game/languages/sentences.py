"""Where one sentence ends and the next begins.

Speech is cached by the sentence, so a change here has lines rendered again. "…" is a pause inside a
sentence, and never ends one.
"""

import tomllib
from functools import cache

import regex

from voice_game import assets

_GAP = r"""
    (?<=[.!?])
    (?<! \b (?: \L<titles> | (?<!['’]) (?!I)\p{Lu} ) \. )  # Not in "Dr. Owl" or "T. rex",
    (?! (?<= \b \L<abbreviations> \. ) \s+ [\p{Ll}\d] )  # nor in "etc. and",
    (?! (?<= \w \s [Nn]o \. ) \s+ \d )  # nor in "house no. 5".
    \s+ (?=\w)
"""


def sentences_of(text: str) -> list[str]:
    """Returns only the sentences that have a word in them."""
    return [part for part in _gap().split(text) if any(map(str.isalnum, part))]


def with_capitals(text: str) -> str:
    """Puts a capital at the start of each sentence."""
    starts = {0, *(gap.end() for gap in _gap().finditer(text))}
    return "".join(each.upper() if at in starts else each for at, each in enumerate(text))


@cache
def _gap() -> regex.Pattern[str]:
    """It knows every language's short forms, since Mr. Bean turns up in French stories too."""
    paths = assets.LANGUAGES.glob("*/normalising.toml")
    sections = [tomllib.loads(path.read_text(encoding="utf-8"))["normalising"] for path in paths]
    titles = [
        title for section in sections for title in (*section["titles"], *section["never_last"])
    ]
    return regex.compile(
        _GAP,
        regex.VERBOSE,
        # In small letters, most are words or measures: "prof", "mm".
        titles=[*titles, *map(str.upper, titles), "mr", "mrs", "dr"],
        abbreviations=[each for section in sections for each in section["abbreviations"]],
    )
