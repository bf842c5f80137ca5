"""Turns Whisper's looks, and Vosk's opinion, into a verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np

from voice_game.hearing.spotting import Evidence, Look, View
from voice_game.hearing.wording import sounds_unfinished
from voice_game.talk.vocabulary import Verdict, Vocabulary

# The quick look suits a child. The second differs in every way, so that its mistakes differ too.
VIEWS = (View(0, 0.85, 5, thorough=False), View(1, 1.0, 8, thorough=True))
# For `features`, after one look and after two. Printed by scripts/fit_hearing.py.
WEIGHTS = (
    (5.54, 0.48, 0.48, 0.14, -0.1, -0.28, -1.18, -0.22, 0.25),
    (6.1, 0.57, 0.59, 0.42, -0.39, -0.6, -1.29, -0.28, 0.47),
)

# Chances of the best answer, against the others and against "none of these".
_CLEAR = 0.95
_SURE = 0.23
_SURE_IN_A_SENTENCE = 0.68
_LIKELY = 0.12
_HOPELESS = 0.02
# Log odds. Commands are rarer than answers, and a false one is more of a nuisance.
_COMMAND_HANDICAP = 2.5
_LEAD = 0.3  # Over the second best answer.
_ALSO_SAID = 2.5  # A second answer this good was probably said as well.
_USUAL_OPTIONS = 5


@dataclass(frozen=True)
class Opinion:
    verdict: Verdict = field(default_factory=Verdict)
    clear: bool = False  # So sure that neither another look nor a longer pause is needed.
    unfinished: bool = False  # It sounded like the start of an answer.
    favourite: str | None = None  # The best answer, unless it is hopeless.


def features(looks: Sequence[Look], answer: str) -> tuple[float, ...]:
    """Nothing here names a word, so the weights hold for any vocabulary."""
    evidence = [look.evidence.get(answer, Evidence()) for look in looks]
    score = fmean(each.score for each in evidence)
    rival = fmean(each.rival for each in evidence)
    sentence = _sentence_like(looks[0])
    return (
        1.0,
        score,
        max(each.score for each in evidence),
        fmean(each.later for each in evidence),
        fmean(each.later_leaning for each in evidence),
        rival,
        sentence,
        sentence * score,
        sentence * rival,
    )


def decide(
    looks: Sequence[Look], vocabulary: Vocabulary, weights: Sequence[Sequence[float]] = WEIGHTS
) -> Opinion:
    odds = _log_odds(looks, vocabulary, weights[len(looks) - 1])
    best = max(odds, key=odds.__getitem__, default=None)
    chance, verdict = 0.0, Verdict()
    if best is not None:
        chance = math.exp(odds[best]) / (1 + sum(map(math.exp, odds.values())))
        second = max((odds[other] for other in odds if other != best), default=-math.inf)
        needed = _SURE + (_SURE_IN_A_SENTENCE - _SURE) * _sentence_like(looks[0])
        if chance >= needed and second < min(odds[best] - _LEAD, _ALSO_SAID):
            verdict = Verdict(best, "sure")
        elif chance >= _LIKELY:
            verdict = Verdict(best, "likely")
    answer = best if verdict.certainty == "sure" else None
    return Opinion(
        verdict,
        clear=answer is not None and chance >= _CLEAR,
        unfinished=any(sounds_unfinished(look.heard, vocabulary, answer) for look in looks),
        favourite=best if chance >= _HOPELESS else None,
    )


def with_vosk(whisper: Opinion, vosk: Opinion) -> Opinion:
    """Vosk can turn Whisper's favourite into a "Did you say…?". It never overrules Whisper."""
    agreed = whisper.favourite is not None and whisper.favourite == vosk.verdict.answer
    if agreed and whisper.verdict.certainty == "none":
        return replace(whisper, verdict=Verdict(whisper.favourite, "likely"))
    return whisper


def _log_odds(
    looks: Sequence[Look], vocabulary: Vocabulary, weights: Sequence[float]
) -> dict[str, float]:
    """Of each answer for which there is any evidence, against "none of these"."""
    crowding = math.log(max(1, len(vocabulary.options) / _USUAL_OPTIONS))
    return {
        answer: float(np.dot(weights, features(looks, answer)))
        - (crowding if answer in vocabulary.options else _COMMAND_HANDICAP)
        for look in looks
        for answer in look.evidence
    }


def _sentence_like(look: Look) -> float:
    """From 0 for one word to 1 for a sentence, which has more places for a chance likeness."""
    return min(max((look.seconds - 1.2) / 0.8, 0), 1)
