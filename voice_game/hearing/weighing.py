"""Weighs all the evidence for one answer into its odds against "none of these"."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from voice_game.hearing.spotting import Evidence, Look

# By where an answer's phones came from, then after one look and after two.
Weights = Mapping[str, Sequence[Sequence[float]]]
NO_PHONES = "no phones"

# For `features`. Printed by scripts/fit_hearing.py.
WEIGHTS: Weights = {
    NO_PHONES: (
        (6.088, 0.377, 0.377, 0.377, 2.528, 0.214, -0.149, -0.58, 0.0, -1.804, -0.242, 0.262, 0.327,
         -0.025),
        (6.858, 0.72, 0.398, 0.126, 2.395, 0.308, -0.228, -0.623, -0.479, -2.237, -0.287, 0.441,
         0.686, -0.005),
    ),
    "dictionary": (
        (5.932, 0.351, 0.351, 0.351, 2.043, 0.34, -0.12, -0.526, 0.0, -0.814, -0.135, 0.234, 0.146,
         -0.113, 0.519, -0.148, -0.319, -0.195, 0.109),
        (6.873, 0.831, 0.311, 0.042, 2.202, 0.458, -0.216, -0.603, -0.246, -0.775, -0.191, 0.342,
         0.194, -0.117, 0.429, -0.123, -0.36, -0.114, 0.075),
    ),
    "rules": (
        (3.644, 0.218, 0.218, 0.218, 2.395, 0.116, -0.163, -0.391, 0.0, -0.54, 0.126, 0.299, 0.242,
         0.066, 0.785, -0.162, -0.344, -0.221, 0.131),
        (5.401, 0.543, 0.107, 0.181, 2.371, 0.127, -0.169, -0.316, -0.274, -0.545, 0.022, 0.156,
         0.211, 0.059, 0.635, -0.14, -0.515, -0.11, 0.097),
    ),
}  # fmt: skip


def log_odds(looks: Sequence[Look], answer: str, weights: Weights) -> float:
    row = weights[source_of(looks, answer)][len(looks) - 1]
    return float(np.dot(row, features(looks, answer)))


def source_of(looks: Sequence[Look], answer: str) -> str:
    likeness = looks[0].likeness
    return likeness.source if likeness and answer in likeness.fits else NO_PHONES


def features(looks: Sequence[Look], answer: str) -> tuple[float, ...]:
    """Nothing here names a word, so the weights hold for any vocabulary."""
    return *_by_whisper(looks, answer), *_by_phones(looks, answer)


def sentence_like(look: Look) -> float:
    """From 0 for one word to 1 for a sentence, which has more places for a chance likeness."""
    return min(max((look.seconds - 1.2) / 0.8, 0), 1)


def _by_whisper(looks: Sequence[Look], answer: str) -> tuple[float, ...]:
    evidence = [look.evidence.get(answer, Evidence()) for look in looks]
    score = fmean(each.score for each in evidence)
    rival = fmean(each.rival for each in evidence)
    sentence = sentence_like(looks[0])
    agreed = len(looks) > 1 and len({look.heard for look in looks}) == 1
    return (
        1.0,
        score,
        max(each.score for each in evidence),
        evidence[-1].score,
        fmean(answer not in look.evidence for look in looks),
        fmean(each.later for each in evidence),
        fmean(each.later_bias for each in evidence),
        rival,
        float(agreed and answer not in looks[0].written),
        sentence,
        sentence * score,
        sentence * rival,
        looks[0].childlike,
        looks[0].childlike * score,
    )


def _by_phones(looks: Sequence[Look], answer: str) -> tuple[float, ...]:
    found = [look.likeness for look in looks if look.likeness and answer in look.likeness.fits]
    if not found:
        return ()
    gain, speech = found[0].fits[answer].gain, found[0].speech
    shortfall = fmean(each.fits[answer].shortfall for each in found)
    sentence = sentence_like(looks[0])
    return gain, speech, (1 - sentence) * shortfall, sentence * gain, sentence * speech
