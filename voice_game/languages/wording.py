"""Turning a Say into words, with a different wording each time where there are several."""

import random
import re
import string
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from voice_game.conversation.steps import Say, Text, Value
from voice_game.languages.language import Language

_SENTENCE_START = re.compile(r"(^|[.!?]\s+)(\w)")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+(?=\w)")


@dataclass(frozen=True)
class Words:
    text: str
    private: bool = False  # Holds a family's own words, so stays out of the speech cache.

    @property
    def sentences(self) -> list[str]:
        return [part for part in _SENTENCE_BREAK.split(self.text) if any(map(str.isalnum, part))]


class Wording:
    """Wordings take turns in an order of their own, so that they never disturb the tiles."""

    def __init__(
        self, language: Language, seed: int = 0, uses: Mapping[str, int] | None = None
    ) -> None:
        """`uses` carries on from an earlier evening's."""
        self._language = language
        self._seed = seed
        self._uses: Counter[str] = Counter(uses)

    @property
    def uses(self) -> dict[str, int]:
        return dict(self._uses)

    def sound_caption(self, effect: str) -> str:
        return self._language.sound_caption(effect)

    def word(self, line: Say) -> Words:
        words = self.peek(line)
        self._uses[line.key] += 1
        return words

    def peek(self, line: Say) -> Words:
        """What `word` will give next for this line."""
        lines = self._language.table("lines")
        singular = line.values.get("count") in self._language.setting("singular")
        found = (singular and lines.get(f"{line.key}_one")) or lines[line.key]
        wordings = [found] if isinstance(found, str) else list(found)
        # The first wording is the plainest, so it is heard first.
        rest = random.Random(f"{self._seed}:{line.key}").sample(wordings[1:], len(wordings) - 1)
        template = (wordings[0], *rest)[self._uses[line.key] % len(wordings)]
        text = _Filler(self._language).vformat(template, (), line.values)
        text = _SENTENCE_START.sub(lambda match: match[1] + match[2].upper(), text)
        return Words(text, any(map(_is_private, line.values.values())))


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
        return f"{', '.join(value[:-1])} {self._language.setting(format_spec or 'and')} {value[-1]}"

    def _spell(self, item: str | int | Text, form: str) -> str:
        if isinstance(item, Text):
            return item.words
        return str(item) if isinstance(item, int) else self._language.form(item, form)


def _is_private(value: Value) -> bool:
    return any(map(_is_private, value)) if isinstance(value, tuple) else isinstance(value, Text)
