"""How much of an utterance each answer accounts for, phone by phone."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.phones.acoustic_model import AcousticModel, States
from voice_game.hearing.phones.network import PhonesRead, read_phones
from voice_game.hearing.phones.pronouncing import (
    DICTIONARY_FILE,
    NEAREST_ENGLISH,
    Dictionary,
    Phones,
    by_rules,
    installed_models,
    read_rules,
)
from voice_game.hearing.wording import WordList, phrases_of, places

Source = Literal["dictionary", "rules"]

# Log likelihood a frame. Speech that a phrase leaves over counts against it.
_LEFT_OVER = 5.0
_UNIT = 30  # Brings sums over frames to the size of Whisper's scores.
_LEAST_GAIN = -6.0
_SHORTFALLS = (-3.0, 9.0)
_MOST_WAYS = 4


@dataclass(frozen=True)
class Fit:
    gain: float  # Of the answer's best phrase, wherever it lies, over no phrase at all.
    shortfall: float  # Of that gain, against the gain of whatever else Whisper wrote.
    phones: int = 0  # In that phrase.


@dataclass(frozen=True)
class Likeness:
    source: Source
    speech: float  # The most that any phrase could gain.
    fits: dict[str, Fit]  # By answer, for those whose phones are known.
    read: PhonesRead | None = None


@dataclass(frozen=True, eq=False)
class Sounding:
    """One utterance, ready to be held against any phrase."""

    likelihoods: Samples  # Frames by states.
    background: Samples  # Each frame's log likelihood as silence, or as speech left over.
    speech: float


@dataclass(frozen=True, eq=False)
class _Way:
    phones: Phones
    states: States


class PhoneEar:
    def __init__(self, folder: Path) -> None:
        self._model = AcousticModel(folder / "en-us")
        self._dictionary = Dictionary(folder / DICTIONARY_FILE)
        self._ways = lru_cache(1024)(self._find_ways)

    def prepare(self, vocabulary: Vocabulary) -> None:
        for phrase in phrases_of(vocabulary):
            self._ways(phrase.text, _rules_of(vocabulary))

    def sound_out(self, samples: Samples) -> Sounding:
        likelihoods = self._model.likelihoods(samples)
        silence = np.log(likelihoods[:, self._model.silence].max(axis=1))
        background = np.maximum(silence, np.log(likelihoods.mean(axis=1)) - _LEFT_OVER)
        speech = (np.log(likelihoods.max(axis=1)) - background).sum() / _UNIT
        return Sounding(likelihoods, background, float(speech))

    def likeness(
        self,
        sounding: Sounding,
        vocabulary: Vocabulary,
        heard: WordList,
        rows: Samples | None = None,
    ) -> Likeness:
        """`heard` is what Whisper wrote, and `rows` its tuned encoder's, if it has one."""
        rules, phrases = _rules_of(vocabulary), list(phrases_of(vocabulary))
        ways = [
            (answer, way)
            for answer, text in [(None, " ".join(heard)), *((p.answer, p.text) for p in phrases)]
            for way in self._ways(text, rules)
        ]
        gains: dict[str | None, float] = {}
        phones: dict[str | None, int] = {}
        found = _gains(sounding, [way.states for _, way in ways])
        for (answer, way), gain in zip(ways, found, strict=True):
            if answer not in gains or gain > gains[answer]:
                phones[answer] = len(way.phones)
            gains[answer] = max(gain, gains.get(answer, _LEAST_GAIN))
        written = {phrase.answer for phrase in phrases if places(phrase.words, heard)}
        fits = {}
        for answer, gain in gains.items():
            if answer is not None:
                rival = gain if answer in written else gains.get(None, gain)
                fits[answer] = Fit(gain, float(np.clip(rival - gain, *_SHORTFALLS)), phones[answer])
        sayings = [(answer, way.phones) for answer, way in ways if answer is not None]
        read = None if rows is None else read_phones(rows, sayings)
        return Likeness("dictionary" if rules is None else "rules", sounding.speech, fits, read)

    def _find_ways(self, text: str, rules: tuple[str, ...] | None) -> list[_Way]:
        """One for each way of saying it; none if a word's phones are unknown."""
        words = re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.casefold().replace("’", "'"))
        by_word = [
            self._dictionary.ways(word) if rules is None else by_rules(word, read_rules(rules))
            for word in words
        ]
        ways = []
        for saying in itertools.islice(itertools.product(*by_word), _MOST_WAYS if words else 0):
            english = [[NEAREST_ENGLISH.get(phone, phone) for phone in word] for word in saying]
            ways.append(_Way(tuple(itertools.chain(*saying)), self._model.states(english)))
        return ways


def installed_phone_ear() -> PhoneEar | None:
    folder = installed_models()
    return PhoneEar(folder) if folder else None


def _rules_of(vocabulary: Vocabulary) -> tuple[str, ...] | None:
    return None if vocabulary.language == "en" else tuple(vocabulary.hints.get("phones", ()))


def _gains(sounding: Sounding, paths: Sequence[States]) -> list[float]:
    """Viterbi for all paths at once. Each may begin and end at any frame."""
    if not paths:
        return []
    lengths = np.array([len(path) for path in paths])
    ends = np.cumsum(lengths) - 1
    starts = ends - lengths + 1
    steps = np.log(sounding.likelihoods[:, np.concatenate(paths)]) - sounding.background[:, None]
    staying, arriving = np.full((2, steps.shape[1]), -np.inf)
    best = np.full(len(paths), -np.inf)
    for step in steps:
        arriving[1:] = staying[:-1]
        arriving[starts] = 0
        staying = np.maximum(staying, arriving) + step
        best = np.maximum(best, staying[ends])
    return [float(gain) for gain in best / _UNIT]
