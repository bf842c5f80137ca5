"""Text normalisation: from ordinary writing to the words that a voice should be given."""

import string
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import Any

import regex
from roman_numerals import RomanNumeral
from unicode_rbnf import RbnfEngine

from voice_game.conversation.profile import Profile
from voice_game.errors import GameError
from voice_game.languages.language import Language
from voice_game.messages import Message
from voice_game.speaking.names import needs_said_as
from voice_game.speaking.respelling import Respelling
from voice_game.speaking.romanising import romanised

_INVISIBLE = regex.compile(r"[\N{SOFT HYPHEN}\N{WORD JOINER}\p{Bidi_Control}]")
_DECORATION = regex.compile(
    r"""
    </?[a-zA-Z]+\ ?/?> | (?<=\])\(http[^)\s]*\)  # Tags, and the addresses of links.
    | \p{Extended_Pictographic} | (?![°№])\p{So} | (?![+=×÷−])\p{Sm} (?:(?<=<)3+\b)?
    | \p{Emoji_Modifier} | \p{Variation_Selector} | \p{Me} | (?!\u200c)\p{C}
    | (?<!\d) [:;=] ['-]? (?: [()]+ | [DPpO/] (?!\S) ) | \b[xX]D+\b  # Smileys.
    | [*_^\\\[\]{}•·†‡§¶] | \#(?!\d) | ={2,} | (?<!\w)`|`(?!\w)
    """,
    regex.VERBOSE,
)
# Taking a word out can leave these behind.
_STRAY = regex.compile(r"^[\s,;:.!?]+|[\s,]+$|,\s*(?=[,.!?])|\s+(?=[,.](?!\w))|(?<=\s)\s+")
_STRETCH = regex.compile(r"(?i)(\p{L})\1{2,}")


class Normaliser:
    """The steps that depend on the language are the rules in its normalising.toml."""

    def __init__(self, language: Language, children: Iterable[Profile] = ()) -> None:
        section, spellings = language.section("normalising"), language.section("respell")
        self._steps: list[Callable[[str], str]] = [_composed, Respelling(spellings), _undecorated]
        # An added language inherits this section, which suits only the one that it was written for.
        self._has_rules = section["language"] == language.setting("whisper")
        if self._has_rules:
            self._steps += [romanised, *_rules_in(language)]
        names = {_composed(child.name): self._name_of(child, language) for child in children}
        own = {name: said for name, said in names.items() if said != name}
        self._steps[1] = Respelling(spellings | own)
        # The narrator asks about the same few sentences many times a second.
        self._remembered = lru_cache(1024)(self._normalised)

    def __call__(self, text: str) -> str:
        """Empty if nothing in it can be said."""
        return self._remembered(text)

    def _normalised(self, text: str) -> str:
        for step in self._steps:
            text = step(text)
        return _STRAY.sub("", text) if any(map(str.isalnum, text)) else ""

    def _name_of(self, child: Profile, language: Language) -> str:
        for name in (child.said_as, child.name):
            said = self._normalised(name)
            if said and not (self._has_rules and needs_said_as(said)):
                return _composed(name)
        nameless: str = language.section("normalising")["nameless"]
        return language.form(child.animal) if child.animal else nameless


class _Reader(string.Formatter):
    """Fills `{1}` with a rule's first group, and `{1:spellout-ordinal}` with its number's words."""

    def __init__(self, language: Language) -> None:
        self._table = language.section("normalising")
        self._respell = Respelling(language.section("respell"))

    def fill(self, template: str, found: regex.Match[str]) -> str:
        return self.vformat(template, (found[0], *found.groups("")), {})

    def format_field(self, value: str, format_spec: str) -> str:
        if not format_spec:
            return value
        if format_spec == "capitalised":
            return value.capitalize()
        if format_spec == "unstretched":
            return self._respell(self._unstretched(value))
        if format_spec in self._table:
            meanings = {short.lower(): full for short, full in self._table[format_spec].items()}
            return str(meanings[value.lower()])
        number = int(value) if value.isdigit() else int(RomanNumeral.from_string(value.upper()))
        speller = _number_speller(self._table["language"])
        return speller.format_number(number, ruleset_names=[format_spec]).text

    def _unstretched(self, word: str) -> str:
        if (single := _STRETCH.sub(r"\1", word)).lower() in self._table["never_doubled"]:
            return single
        doubled = regex.compile(self._table["doubled"])
        return _STRETCH.sub(
            lambda run: run[0][: 2 if doubled.match(word, run.start()) else 1], word
        )


def _rules_in(language: Language) -> list[Callable[[str], str]]:
    section, reader, code = language.section("normalising"), _Reader(language), language.code
    lists: dict[str, Any] = {
        name: list(words) for name, words in section.items() if name != "rules"
    }
    try:
        return [
            partial(
                regex.compile(pattern, ignore_unused=True, **lists).sub, partial(reader.fill, said)
            )
            for pattern, said in section["rules"]
        ]
    except (regex.error, ValueError, TypeError) as error:
        raise GameError(Message("languages.bad_rule", code=repr(code), error=error)) from error


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def _undecorated(text: str) -> str:
    return _DECORATION.sub(" ", text)


_number_speller = cache(RbnfEngine.for_language)
