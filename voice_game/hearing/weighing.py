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
        (6.172, 0.381, 0.381, 0.381, 2.516, 0.179, -0.111, -0.583, 0.0, -1.491, -0.216, 0.38, 0.227,
         -0.037),
        (6.959, 0.757, 0.383, 0.116, 2.499, 0.279, -0.192, -0.622, -0.525, -2.166, -0.273, 0.452,
         0.635, -0.012),
    ),
    "dictionary": (
        (6.021, 0.356, 0.356, 0.356, 2.058, 0.247, -0.011, -0.551, 0.0, -0.67, -0.117, 0.294, 0.023,
         -0.127, 0.527, -0.152, -0.293, -0.206, 0.116),
        (6.941, 0.829, 0.342, 0.032, 2.364, 0.405, -0.147, -0.595, -0.293, -0.807, -0.185, 0.308,
         0.151, -0.127, 0.441, -0.126, -0.336, -0.123, 0.078),
    ),
    "rules": (
        (3.884, 0.225, 0.225, 0.225, 2.407, 0.112, -0.154, -0.411, 0.0, -0.441, 0.146, 0.349, 0.031,
         0.046, 0.801, -0.169, -0.341, -0.244, 0.14),
        (5.428, 0.604, 0.084, 0.157, 2.457, 0.117, -0.161, -0.355, -0.283, -0.575, 0.069, 0.159,
         0.192, 0.059, 0.628, -0.134, -0.531, -0.137, 0.1),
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
        fmean(each.later_leaning for each in evidence),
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
