"""The things, people and feelings that the narrator can say back to a child."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from voice_game.conversation.meaning import Thing
from voice_game.hearing.wording import WordList, words_of

_ARTICLE_REACH = 3  # Words, as in "a big red fly".


class Mention(NamedTuple):
    start: int
    end: int
    thing: Thing


class ThingList:
    """A language's things.toml, with the `grammar` of its cues.toml."""

    def __init__(self, families: Mapping[str, Any], grammar: Mapping[str, Any]) -> None:
        self._determiners = frozenset(grammar["determiners"])
        self._needs_article = frozenset(map(words_of, families["after_article"]))
        names = {
            name: Thing(phrase, _without_article(phrase, grammar["articles"]), family)
            for family, entries in families.items()
            if family != "after_article"
            for phrase, others in entries.items()
            for name in map(words_of, (_without_article(phrase, grammar["articles"]), *others))
        }
        plurals = {
            plural: thing
            for name, thing in names.items()
            for plural in _plurals(name, grammar["plurals"])
        }
        self._needs_article |= {
            plural for name in self._needs_article for plural in _plurals(name, grammar["plurals"])
        }
        self._by_name = plurals | names
        self._longest = max(map(len, self._by_name))

    def __len__(self) -> int:
        return len(set(self._by_name.values()))

    def mentions(self, words: WordList) -> Iterator[Mention]:
        """In the order said. "Ice cream" hides "ice"."""
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + self._longest), start, -1)
            end = next((end for end in ends if self._is_name(words, start, end)), None)
            if end:
                yield Mention(start, end, self._by_name[words[start:end]])
            start = end or start + 1

    def _is_name(self, words: WordList, start: int, end: int) -> bool:
        """A word that is also a verb, such as "fly", counts after an article or all alone."""
        if (name := words[start:end]) not in self._by_name:
            return False
        if name not in self._needs_article or name == words:
            return True
        before = words[max(0, start - _ARTICLE_REACH) : start][::-1]
        for word in before:
            if word in self._determiners:
                return True
            if (word,) in self._by_name and (word,) not in self._needs_article:
                return False  # The article was another thing's, as in "the birds fly".
        return False


def _without_article(phrase: str, articles: Sequence[str]) -> str:
    return next((phrase[len(each) :] for each in articles if phrase.startswith(each)), phrase)


def _plurals(name: WordList, endings: Sequence[Sequence[str]]) -> Iterator[WordList]:
    """Either end may take it: "ice creams", and "pommes de terre"."""
    for at in {0, len(name) - 1}:
        for singular, plural in endings:
            if name[at].endswith(singular):
                yield (*name[:at], name[at].removesuffix(singular) + plural, *name[at + 1 :])
