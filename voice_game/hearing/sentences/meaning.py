"""Tells what kind of thing a child said at story time, and what the narrator can say back."""

import tomllib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

from voice_game import assets
from voice_game.conversation.meaning import Concern, Meaning, MeaningKind, Thing
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.sentences.classifier import Classifier
from voice_game.hearing.sentences.cues import CueList, Token, features
from voice_game.hearing.sentences.things import ThingList
from voice_game.hearing.wording import words_of

_NO_STORY: tuple[MeaningKind, ...] = get_args(MeaningKind)[1:-1]
_SOMBRE_CUES = frozenset(("death", "pain", "harm", "sad", "ill"))
_TROUBLE_CUES = _SOMBRE_CUES | {"fear", "parent", "comfort", "dislike", "accident"}
_MOST_WORDS = 300  # Two minutes of a quick talker. Of a longer text the end is what counts.
_MOST_WORDS_IN_A_CRY = 4  # "I want my mummy" is one.
# A child names these in passing, as in "the girl took the ball".
_LEAST_NEWSWORTHY = ("person", "family", "body")


@dataclass(frozen=True)
class MeaningThresholds:
    """All but the last two are the probability that the sentence is no part of the story."""

    understood_below: float = 0.3  # Above this nothing is said back, lest it was a child's trouble.
    not_told: float = 0.55
    not_told_if_doubtful: float = 0.65  # A caption's mistakes can make a question of anything.
    sure: float = 0.9
    least_upset: float = 0.03  # What is likelier than this to be upset is never thrown away.
    least_clear_share: float = 0.6  # With fewer of its words clear, a caption is mostly made up.


THRESHOLDS = MeaningThresholds()


class Interpreter:
    def __init__(
        self, cues: Mapping[str, Any], things: Mapping[str, Any], examples: Mapping[str, list[str]]
    ) -> None:
        self.things = ThingList(things, cues["grammar"])
        self._cues = CueList(cues["cues"], self.things)
        self._signs = {kind: frozenset(signs) for kind, signs in cues["signs"].items()}
        parsed = [(t, self._cues.tokens(t), kind) for kind, ts in examples.items() for t in ts]
        counts = Counter(token.text for _, tokens, _ in parsed for token in tokens)
        self._common = {word for word, count in counts.items() if count > 1}
        self._classifier = Classifier(
            [(features(text, tokens, self._common), kind) for text, tokens, kind in parsed]
        )

    def meaning_of(self, caption: Caption, old_news: Collection[str] = ()) -> Meaning:
        """`old_news` are words that the narrator has just said, such as the tile's name."""
        text = " ".join(caption.text.split()[-_MOST_WORDS:])
        if not (tokens := self._cues.tokens(text)):
            return Meaning()
        found = features(text, tokens, self._common)
        chances = self._classifier.probabilities(found)
        # A sentence that is unlike every example has no sign of any kind, and is left in the story.
        signed = {kind: chances[kind] * bool(self._signs[kind] & found) for kind in _NO_STORY}
        kind = max(signed, key=signed.__getitem__)
        no_story = sum(signed.values()) / (sum(signed.values()) + chances["story"])
        cues = {cue for token in tokens for cue in token.cues}
        thing = self._clearest_thing(text, caption.clear_words, old_news)
        if no_story >= (THRESHOLDS.not_told if caption.sure else THRESHOLDS.not_told_if_doubtful):
            if not (caption.sure or self._bears_out(kind, text, caption.clear_words)):
                return Meaning()
            may_be_upset = cues & _TROUBLE_CUES or chances["upset"] > THRESHOLDS.least_upset
            sure = caption.sure and 1 - chances["story"] >= THRESHOLDS.sure and not may_be_upset
            concern = _concern(kind, cues, tokens)
            return Meaning(kind, sure, thing if concern == "word" else None, concern)
        # "I trapped my finger" has no word of pain in it, and must not get a playful reply.
        if thing and thing.family == "body" and "my" in cues:
            return Meaning()
        if no_story < THRESHOLDS.understood_below and (caption.sure or thing):
            return Meaning("story", caption.sure, thing, sombre=bool(cues & _SOMBRE_CUES))
        return Meaning()

    def _bears_out(self, kind: MeaningKind, text: str, clear_words: frozenset[str]) -> bool:
        """Whether a doubtful caption is reason enough to keep a sentence out of the story."""
        # Whisper marks the questions that it hears, even when it gets their words wrong.
        if kind == "question" and "?" not in text:
            return False
        words = words_of(text)
        clear = [word for word in words if word in clear_words]
        if len(clear) >= THRESHOLDS.least_clear_share * len(words):
            return True
        # It takes less evidence to comfort a child, but a long guess holds trouble by chance.
        trusted = text if len(text.split()) <= _MOST_WORDS_IN_A_CRY else " ".join(clear)
        cues = {cue for token in self._cues.tokens(trusted) for cue in token.cues}
        return kind == "upset" and not cues.isdisjoint(_TROUBLE_CUES)

    def _clearest_thing(
        self, text: str, clear_words: frozenset[str], old_news: Collection[str]
    ) -> Thing | None:
        """Of equals the last is taken, since a sentence tends to end on its news."""
        words = words_of(text)
        things = [
            thing
            for start, end, thing in self.things.mentions(words)
            if clear_words >= set(words[start:end])
            if not any("not" in t.cues for t in self._cues.tokens(" ".join(words[:start]))[-2:])
        ]
        return min(
            reversed(things),
            key=lambda thing: (thing.word in old_news, thing.family in _LEAST_NEWSWORTHY),
            default=None,
        )


def typed(text: str) -> Caption:
    """Every word of it is certain."""
    return Caption(text, True, frozenset(words_of(text)))


@cache
def interpreter_for(language: str) -> Interpreter | None:
    """None for a language that has no examples. Whatever is said in it is then `unsure`."""
    if not (data := meaning_data(language)):
        return None
    return Interpreter(*data)


def meaning_data(language: str) -> list[dict[str, Any]]:
    folder = assets.LANGUAGES / language / "meaning"
    names = ("cues", "things", "examples") if folder.is_dir() else ()
    return [tomllib.loads((folder / f"{name}.toml").read_text("utf-8")) for name in names]


def _concern(kind: MeaningKind, cues: set[str], tokens: Sequence[Token]) -> Concern:
    if kind == "upset" and cues & {"pain", "ill", "parent", "death", "harm", "accident"}:
        return "grown-up"
    if kind == "upset" and "fear" in cues:
        return "fear"
    if kind == "need" and cues & {"stop", "tired"} and not cues & {"toilet", "food", "wait"}:
        return "bedtime"
    # "What's a mermaid?" has an answer. "What's the mermaid doing?" is the child's to answer.
    things = sum(token.symbol == "thing" for token in tokens)
    return "word" if kind == "question" and "define" in cues and things == 1 else ""
