"""The phones of a word: from pocketsphinx's English dictionary, or by a language's own rules."""

import importlib.util
import itertools
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from voice_game.conversation.vocabulary import Vocabulary
from voice_game.errors import GameError
from voice_game.hearing.wording import phrases_of
from voice_game.messages import Message

Phones = tuple[str, ...]
Pronunciation = tuple[Phones, ...]  # A phrase has the phones of each of its words.
Pronunciations = Mapping[str, Sequence[Pronunciation]]  # An answer can be said in several ways.
Rule = tuple[re.Pattern[str], Phones]

# English lacks three nasal vowels, the vowels of "deux" and "tu", and a French and a rolled R.
NEAREST_ENGLISH = {
    "AN": "AA",
    "IN": "AE",
    "ON": "OW",
    "EU": "UH",
    "UE": "UW",
    "RH": "HH",
    "RR": "R",
}
_ENGLISH = (
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW "
    "V W Y Z ZH"
)
PHONES = (*_ENGLISH.split(), *NEAREST_ENGLISH)
DICTIONARY_FILE = "cmudict-en-us.dict"
_LONGEST_ENTRIES = 1000  # All the entries for one word fit in this many characters.
_MOST_PRONUNCIATIONS = 4
_RULES_FILE = Path(__file__).with_name("english_rules.toml")
_ENGLISH_RULES = tuple(tomllib.loads(_RULES_FILE.read_text(encoding="utf-8"))["phones"])


class Dictionary:
    """It is searched as plain text, which takes a tenth of the memory that a dict would."""

    def __init__(self, path: Path) -> None:
        self._text = "\n" + path.read_text(encoding="utf-8")

    def ways(self, word: str) -> list[Phones]:
        start = self._text.find(f"\n{word} ")
        nearby = self._text[start : start + _LONGEST_ENTRIES] if start >= 0 else ""
        entries = re.findall(rf"\n{re.escape(word)}(?:\(\d\))? (.+)", nearby)
        return [tuple(entry.split()) for entry in entries if set(entry.split()) <= set(PHONES)]


class Pronouncer:
    """English goes by the dictionary if there is one, and all else by spelling rules."""

    def __init__(self, dictionary: Dictionary | None) -> None:
        self._dictionary = dictionary
        self._cached = lru_cache(1024)(self._pronounce)

    def of_text(self, text: str, vocabulary: Vocabulary) -> list[Pronunciation]:
        """There is none if the phones of any word are unknown."""
        rules = tuple(vocabulary.hints.get("phones", ()))
        return self._cached(text, None if vocabulary.language == "en" else rules)

    def of_answers(self, vocabulary: Vocabulary) -> Pronunciations:
        found: dict[str, list[Pronunciation]] = {}
        for phrase in phrases_of(vocabulary):
            if ways := self.of_text(phrase.text, vocabulary):
                found.setdefault(phrase.answer, []).extend(ways)
        return found

    def _pronounce(self, text: str, rules: tuple[str, ...] | None) -> list[Pronunciation]:
        """`rules` is None for English."""
        words = re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.casefold().replace("’", "'"))
        if self._dictionary and rules is None:
            by_word = [self._dictionary.ways(word) for word in words]
        else:
            compiled = read_rules(_ENGLISH_RULES if rules is None else rules)
            by_word = [by_rules(word, compiled) for word in words]
        ways = itertools.product(*by_word) if words else ()
        return list(itertools.islice(ways, _MOST_PRONUNCIATIONS))


def joined(pronunciation: Pronunciation) -> Phones:
    return tuple(itertools.chain(*pronunciation))


def installed_models() -> Path | None:
    """None if pocketsphinx is missing. It is not imported, since that opens the sound card."""
    spec = importlib.util.find_spec("pocketsphinx")
    return Path(spec.origin).parent / "model" / "en-us" if spec and spec.origin else None


@cache
def read_rules(lines: tuple[str, ...]) -> list[Rule]:
    """Each line is a regular expression, then the phones nearest to its sound."""
    rules = []
    for line in lines:
        try:
            pattern, *phones = line.split()
            if unknown := set(phones) - set(PHONES):
                raise ValueError(
                    Message("hearing.not_a_phone", unknown=min(unknown), phones=" ".join(PHONES))
                )
            rules.append((re.compile(pattern), tuple(phones)))
        except (re.error, ValueError) as error:
            raise GameError(Message("hearing.bad_rule", line=line, error=error)) from error
    return rules


def by_rules(word: str, rules: Sequence[Rule]) -> list[Phones]:
    """At each letter the first rule that fits is used. If none fits, the word has no phones."""
    said: Phones = ()
    at = 0
    while at < len(word):
        for pattern, phones in rules:
            if (match := pattern.match(word, at)) and match.end() > at:
                said, at = said + phones, match.end()
                break
        else:
            return []
    return [said] if said else []
