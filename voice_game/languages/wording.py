"""Turning a Say into words, with a different wording each time where there are several."""

import random
import re
import string
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from voice_game.conversation.steps import Say, Text, Value
from voice_game.languages.grammar import listed, plural_category, word_for_or
from voice_game.languages.language import Language
from voice_game.languages.sentences import sentences_of, with_capitals

_BETWEEN_OPTIONS = "\x1f"  # Stands for the space before each option but the first.


@dataclass(frozen=True)
class Words:
    text: str
    private: bool = False  # It holds what a family wrote, so stays out of the speech cache.
    key: str = ""
    own: tuple[str, ...] = ()  # These are the family's own words within the line.
    option_breaks: tuple[int, ...] = ()  # Places in the text of the spaces between options.
    language: str = ""  # This is the language's code, or empty for the family's.

    @property
    def sentences(self) -> list[str]:
        return sentences_of(self.text)

    @property
    def options_apart(self) -> list[list[str]]:
        """Each sentence in pieces, such as "Bear?", "Fox?" and "or Mouse?"."""
        breaks, sentences = self.option_breaks, []
        marked = (_BETWEEN_OPTIONS if n in breaks else each for n, each in enumerate(self.text))
        for sentence in sentences_of("".join(marked)):
            *first, last = sentence.split(_BETWEEN_OPTIONS)
            ending = "?" if last.endswith("?") else ","
            sentences.append([*(piece.rstrip(",") + ending for piece in first), last])
        return sentences


class Wording:
    """Wordings take turns in an order of their own, so that they never disturb the tiles."""

    def __init__(
        self,
        language: Language,
        seed: int = 0,
        uses: Mapping[str, int] | None = None,
        others: Callable[[str], Language] | None = None,
    ) -> None:
        """`uses` carries on from an earlier evening's. `others` is for a line that names one."""
        self._language, self._others = language, others
        self._seed = seed
        self._uses: Counter[str] = Counter(uses)

    @property
    def uses(self) -> dict[str, int]:
        return dict(self._uses)

    def sound_caption(self, effect: str) -> str:
        return self._language.sound_caption(effect)

    def copy(self) -> "Wording":
        return Wording(self._language, self._seed, self._uses, self._others)

    def word(self, line: Say, prefer: Callable[[Words], bool] = bool) -> Words:
        words = self.peek(line, prefer)
        self._uses[line.key] += 1
        return words

    def peek(self, line: Say, prefer: Callable[[Words], bool] = bool) -> Words:
        """What `word` will give: the wording in turn, unless only a later one is preferred."""
        return next(filter(prefer, self.in_turn(line)), None) or next(self.in_turn(line))

    def in_turn(self, line: Say) -> Iterator[Words]:
        """Each of a line's wordings, from the next one on."""
        language = self._language
        if self._others and line.language and line.language != language.code:
            language = self._others(line.language)
        lines = language.section("lines")
        count = line.values.get("count")
        category = isinstance(count, int) and plural_category(language, count)
        found = (category and lines.get(f"{line.key}_{category}")) or lines[line.key]
        wordings = [found] if isinstance(found, str) else list(found)
        # The first wording is the plainest, so it is heard first.
        rest = random.Random(f"{self._seed}:{line.key}").sample(wordings[1:], len(wordings) - 1)
        order, used = (wordings[0], *rest), self._uses[line.key]
        for turn in range(used, used + len(order)):
            yield _filled(order[turn % len(order)], line, language)


def _filled(template: str, line: Say, language: Language) -> Words:
    text = _Filler(language).vformat(template, (), line.values)
    text = with_capitals(text)
    either = re.escape(word_for_or(language))
    gaps = re.finditer(rf"{_BETWEEN_OPTIONS}|(?<=,) (?={either} [^.!]*\?)", text)
    own = tuple(words for value in line.values.values() for words in _private_words(value))
    breaks = tuple(gap.start() for gap in gaps)
    text = text.replace(_BETWEEN_OPTIONS, " ")
    return Words(text, bool(own), line.key, own, breaks, line.language or "")


class _Filler(string.Formatter):
    """Fills `{thing.the}` with a noun's form, and `{things.the:and}` with a list of them."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> tuple[list[str], str]:
        name, _, form = field_name.partition(".")
        value = kwargs[name]
        items = value if isinstance(value, tuple) else (value,)
        return [self._spell(item, form or "name") for item in items], name

    def format_field(self, value: list[str], format_spec: str) -> str:
        if len(value) < 2:
            return "".join(value)
        if format_spec != "or":
            return listed(self._language, value, "and")
        marked = [*(item + _BETWEEN_OPTIONS for item in value[:-1]), value[-1]]
        text = listed(self._language, marked, "or")
        return re.sub(rf"{_BETWEEN_OPTIONS}(,?) ?", rf"\1{_BETWEEN_OPTIONS}", text)

    def _spell(self, item: str | int | Text, form: str) -> str:
        if isinstance(item, Text):
            return item.words
        return str(item) if isinstance(item, int) else self._language.form(item, form)


def _private_words(value: Value) -> list[str]:
    items = value if isinstance(value, tuple) else (value,)
    return [item.words for item in items if isinstance(item, Text) and item.own]
