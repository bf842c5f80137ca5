"""Describes a sentence by its cues: classes of words such as `self`, `fear` or `toilet`.

Cues let a few hundred examples stand for many more. "I'm petrified" is then much like "I'm scared",
and unlike "the mouse is scared", although no example holds the word.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from anyascii import anyascii

from voice_game.hearing.sentences.things import ThingList
from voice_game.hearing.wording import WordList, words_of

_SUBJECTS = ("self", "my", "we", "you", "other", "thing")
# An answer with none of these is most often the name of something, whatever it names.
_OF_A_CLAUSE = frozenset(("self", "we", "you", "it", "is", "can", "want", "need", "not", "ask"))
_NEGATION_REACH = 3  # Tokens.
_LENGTHS = (1, 2, 4, 7, 12)  # Words.


class Token(NamedTuple):
    text: str
    cues: tuple[str, ...]

    @property
    def symbol(self) -> str:
        return self.cues[0] if self.cues else self.text


_RARE = Token("…", ("rare",))


class CueList:
    """A language's cues.toml. An entry that ends in * is the start of a word."""

    def __init__(self, cues: Mapping[str, Any], things: ThingList) -> None:
        self._things = things
        self._whole: dict[WordList, tuple[str, ...]] = {}
        self._starts: dict[str, tuple[str, ...]] = {}
        for cue, entries in cues.items():
            for entry in map(str.strip, entries.split(",")):
                if entry.endswith("*"):
                    start = anyascii(entry[:-1])
                    self._starts[start] = (*self._starts.get(start, ()), cue)
                elif words := _plain(words_of(entry)):
                    self._whole[words] = (*self._whole.get(words, ()), cue)
        self._longest = max(map(len, self._whole))

    def tokens(self, text: str) -> list[Token]:
        """Fillers are left out."""
        written = words_of(text)
        words, things = _plain(written), {m.start: m for m in self._things.mentions(written)}
        tokens, start = [], 0
        while start < len(words):
            ends = range(min(len(words), start + self._longest), start, -1)
            end = next((end for end in ends if words[start:end] in self._whole), start + 1)
            cues = self._whole.get(words[start:end], ())
            named = things.get(start)
            # A scarf is no scare, but a feeling is a cue before it is a thing.
            if not cues and not (named and not named.thing.is_feeling):
                cues = self._by_its_start(words[start])
            if named and (not cues or named.end > end):
                end, cues = named.end, ("thing", named.thing.family)
            if cues != ("filler",):
                tokens.append(Token(" ".join(words[start:end]), cues))
            start = end
        return tokens

    def _by_its_start(self, word: str) -> tuple[str, ...]:
        starts = (word[:length] for length in range(len(word), 0, -1))
        return next((self._starts[start] for start in starts if start in self._starts), ())


def _plain(words: WordList) -> WordList:
    """With no accents, and with a drawn-out "nooo" as "no"."""
    return tuple(re.sub(r"(.)\1\1+", r"\1", anyascii(word)) for word in words)


def features(text: str, tokens: Sequence[Token], common: Container[str]) -> set[str]:
    """Words that are not `common` are all alike, since they are mostly names and a story's news."""
    tokens = [each if each.cues or each.text in common else _RARE for each in tokens]
    symbols = ["^", *(token.symbol for token in tokens), "$"]
    cues = sorted({cue for token in tokens for cue in token.cues})
    return {
        "any",
        f"length {sum(len(tokens) > length for length in _LENGTHS)}",
        *{"?", "!"}.intersection(text.rstrip()[-1:]),
        *(["no clause"] if _OF_A_CLAUSE.isdisjoint(cues) else []),
        *(f"word {token.text}" for token in tokens if token.symbol != "thing"),
        *(f"cue {cue}" for cue in cues),
        *(f"cues {one} {other}" for one, other in combinations(cues, 2)),
        *(f"pair {one} {other}" for one, other in pairwise(symbols)),
        *(f"three {' '.join(symbols[at : at + 3])}" for at in range(len(symbols) - 2)),
        *(f"first {cue}" for token in tokens[:1] for cue in token.cues),
        *_by_subject(tokens),
    }


def _by_subject(tokens: Sequence[Token]) -> Iterator[str]:
    """Each cue with whom it is said of, which is what tells a child's fear from a mouse's."""
    subject, quoted = "nobody", ""
    for at, token in enumerate(tokens):
        negated = any("not" in each.cues for each in tokens[max(0, at - _NEGATION_REACH) : at])
        for cue in token.cues:
            yield f"of {quoted}{subject} {cue}"
            yield f"of {quoted}{subject} {'not' if negated else 'is'} {cue}"
        # "My dog" and "my tummy" stay the child's own.
        if token.symbol in _SUBJECTS and (subject, token.symbol) != ("my", "thing"):
            subject = token.symbol
        if "said" in token.cues and subject in ("other", "thing"):
            quoted = "quoted "
