"""Our phone network, which reads phones from the output of Whisper base's encoder.

It sees under a third of a second at a time, and was trained with CTC on eight languages, so
that it learnt sounds and not words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from voice_game.assets import OWN_MODELS
from voice_game.audio.samples import Samples
from voice_game.hearing.scorers.phones.pronouncing import PHONES, Phones, Pronunciations, joined

WEIGHTS_FILE = OWN_MODELS / "phone-network" / "weights.npz"
_BLANK = len(PHONES)  # The CTC blank means that no new phone begins at this step.
_LEAST_PHONE_CHANCE = 1e-7
_LEAST_ANSWER_LOG_CHANCE = -28.0
_LEFT_OVER_LOG_PENALTY = 3.0


@dataclass(frozen=True)
class NetworkScores:
    phones_said: float  # This counts all the phones in the utterance.
    # Each answer has the log chance that it is somewhere among them, and that little else is.
    inside: dict[str, float]
    alone: dict[str, float]


def network_scores(rows: Samples, pronunciations: Pronunciations) -> NetworkScores:
    """`rows` are the output of Whisper base's encoder, with our LoRA."""
    chances = phone_chances(rows)
    ways = [(answer, joined(way)) for answer, some in pronunciations.items() for way in some]

    def by_answer(left_over: float) -> dict[str, float]:
        best: dict[str, float] = {}
        found = log_chances_of([phones for _, phones in ways], chances, left_over)
        for (answer, _), chance in zip(ways, found, strict=True):
            best[answer] = max(chance, best.get(answer, _LEAST_ANSWER_LOG_CHANCE))
        return best

    phones_said = float((1 - chances[:, _BLANK]).sum())
    return NetworkScores(phones_said, by_answer(0), by_answer(_LEFT_OVER_LOG_PENALTY))


def in_pairs(rows: Samples) -> Samples:
    """A step of 40 ms is still shorter than a phone, and halves the work."""
    return np.hstack([rows[:-1:2], rows[1::2]])


def phone_chances(rows: Samples) -> Samples:
    """The result is steps by phones, in the order of PHONES, with the blank last."""
    weights = _weights()
    scaled = in_pairs((rows - weights["mean"]) / weights["spread"])
    hidden = scaled @ weights["first"] + weights["first_bias"]
    for kernel, bias in zip(weights["layers"], weights["bias"], strict=True):
        active = np.pad(np.maximum(hidden, 0), ((1, 1), (0, 0)))
        hidden = hidden + np.hstack([active[:-2], active[1:-1], active[2:]]) @ kernel + bias
    logits = np.maximum(hidden, 0) @ weights["last"] + weights["last_bias"]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def log_chances_of(sayings: Sequence[Phones], chances: Samples, left_over: float) -> list[float]:
    """The log chance that each run of phones was said somewhere, by CTC's forward algorithm.

    Every step of other speech before or after it lowers that by `left_over`.
    """
    if not sayings:
        return []
    # A path is the phones with a blank between each two. All paths are followed at once.
    paths = [[at for p in each for at in (PHONES.index(p), _BLANK)][:-1] for each in sayings]
    states, ends = np.concatenate(paths), np.cumsum(list(map(len, paths))) - 1
    goes_on = ~np.isin(np.arange(len(states)), [0, *(ends + 1)])
    may_skip = (states != np.roll(states, 2)) & goes_on & np.roll(goes_on, 1)
    floored = chances.astype(float) + _LEAST_PHONE_CHANCE
    around = floored[:, _BLANK] + (1 - floored[:, _BLANK]) * np.exp(-left_over)
    reached, totals = np.zeros(2 + len(states)), np.full(len(paths), np.finfo(float).tiny)
    for step in floored[:, states] / around[:, None]:
        arriving = np.where(goes_on, reached[1:-1], 1) + reached[:-2] * may_skip
        reached[2:] = (reached[2:] + arriving) * step
        totals += reached[2 + ends]
    return [float(each) for each in np.log(totals) + np.log(around).sum()]


@cache
def _weights() -> Mapping[str, Samples]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
