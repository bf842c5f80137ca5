"""Compares what was heard with a question's phrases, word by word."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from voice_game.conversation.vocabulary import Phrases, Vocabulary

WordList = tuple[str, ...]


@lru_cache(1024)
def words_of(text: str) -> WordList:
    """The words in lower case. Spaces, hyphens, apostrophes and punctuation all divide them."""
    return tuple(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold()))


def spellings(text: str, hints: Phrases) -> list[str]:
    """The ways in which a recogniser may write a phrase, in mid-sentence and at its start."""
    forms = {text, text.lower()}
    for group in hints.get("spellings", ()):
        if text.lower() in group.split("/"):
            forms.update(group.split("/"))
    return sorted(forms | {form[:1].upper() + form[1:] for form in forms})


def spelt_out(heard: WordList, hints: Phrases) -> WordList:
    """Puts each word in its first spelling, so that "3" becomes "three"."""
    groups = [group.split("/") for group in hints.get("spellings", ())]
    return tuple(next((group[0] for group in groups if word in group), word) for word in heard)


def begins_longer_word(phrase: WordList, heard: WordList) -> bool:
    """Whether the phrase is only the start of a word that was heard, as "chat" is of "château"."""
    if len(phrase) != 1 or phrase[0] in heard:
        return False
    word, *others = (re.sub(r"\W", "", unicodedata.normalize("NFD", w)) for w in phrase + heard)
    return any(other.startswith(word) and len(other) > len(word) + 2 for other in others)


def hinted(hints: Phrases, *keys: str) -> list[WordList]:
    return [words for key in keys for text in hints.get(key, ()) if (words := words_of(text))]


def places(part: WordList, whole: WordList) -> list[int]:
    return [at for at in range(len(whole)) if whole[at : at + len(part)] == part]


def ends_with(whole: WordList, endings: Iterable[WordList]) -> bool:
    return any(whole[-len(ending) :] == ending for ending in endings)


def made_of(whole: WordList, parts: list[WordList]) -> bool:
    """Whether `whole` is nothing but `parts`, in any order and number."""
    reached = {0}
    for at in range(len(whole)):
        if at in reached:
            reached |= {at + len(part) for part in parts if whole[at : at + len(part)] == part}
    return len(whole) in reached


@dataclass(frozen=True)
class Phrase:
    """One way of giving an answer. One that must stand `alone` is nothing inside a sentence."""

    answer: str
    text: str
    alone: bool

    @property
    def words(self) -> WordList:
        return words_of(self.text)

    def fits(self, before: WordList, after: WordList, hints: Phrases) -> bool:
        """Whether the phrase, heard between these words, is meant as the answer."""
        if self.alone:
            padding = [self.words, *hinted(hints, "fillers")]
            return made_of(before, padding) and made_of(after, padding)
        articles = hinted(hints, "articles")
        if self.words in articles and not made_of(after, [self.words, *hinted(hints, "fillers")]):
            return False  # "Un chat" is not the number one.
        refusals = [no + the for no in hinted(hints, "negations") for the in [(), *articles]]
        return not ends_with(before, refusals)


def phrases_of(vocabulary: Vocabulary, whole: bool = False) -> Iterator[Phrase]:
    """Options come first. With `whole` they must be all that was said, as commands always must."""
    offered = {words_of(text) for texts in vocabulary.options.values() for text in texts}
    for answer, texts in vocabulary.options.items():
        yield from (Phrase(answer, text, whole) for text in texts if words_of(text))
    for answer, texts in vocabulary.commands.items():
        for text in texts:
            if words_of(text) and words_of(text) not in offered:
                yield Phrase(answer, text, True)


def answers_in(heard: WordList, vocabulary: Vocabulary, whole: bool = False) -> list[str]:
    """The answers that a transcript holds, in the order said. "Blue bird" hides "blue"."""
    found = [
        (at, at + len(phrase.words), phrase.answer)
        for phrase in phrases_of(vocabulary, whole)
        for at in places(phrase.words, heard)
        if phrase.fits(heard[:at], heard[at + len(phrase.words) :], vocabulary.hints)
    ]
    return [
        answer
        for start, end, answer in sorted(found)
        if not any(a <= start and end <= b and b - a > end - start for a, b, _ in found)
    ]


def sounds_unfinished(heard: WordList, vocabulary: Vocabulary, answer: str | None = None) -> bool:
    """Whether more is due: "I want the", or "blue" when "blue bird" is another answer.

    Given an `answer`, a lone "the" or "um" is taken for a poor transcript of it.
    """
    others = [phrase.words for phrase in phrases_of(vocabulary) if phrase.answer != answer]
    openings = [words[:count] for words in others for count in range(1, len(words))]
    carriers = hinted(vocabulary.hints, "carriers")
    small = hinted(vocabulary.hints, "articles", "fillers")
    if answer is None:
        return ends_with(heard, openings + carriers + small)
    own = [phrase.words for phrase in phrases_of(vocabulary) if phrase.answer == answer]
    if heard in own:
        return heard in openings
    leads = [carrier + word for carrier in carriers for word in [(), *small]]
    return ends_with(heard, leads) or any(words in openings for words in own)
