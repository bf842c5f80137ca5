"""A small network that reads phones from the tuned encoder's rows.

It sees under a third of a second at a time, and was taught eight languages, so that it learns
sounds and not words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.hearing.phones.pronouncing import PHONES, Phones

WEIGHTS_FILE = Path(__file__).with_name("network.npz")
_WAIT = len(PHONES)
_LEAST_CHANCE = 1e-7  # Of a phone.
_LEAST_LOG_CHANCE = -28.0  # Of an answer.
_LEFT_OVER = 3.0


@dataclass(frozen=True)
class PhonesRead:
    count: float  # Of all the phones that were said.
    # By answer, log chances: that it is somewhere among them, and that little else is.
    inside: dict[str, float]
    alone: dict[str, float]


def read_phones(rows: Samples, sayings: Sequence[tuple[str, Phones]]) -> PhonesRead:
    """`sayings` has an answer with each way of saying it."""
    chances = phone_chances(rows)

    def by_answer(left_over: float) -> dict[str, float]:
        best: dict[str, float] = {}
        found = log_chances_of([phones for _, phones in sayings], chances, left_over)
        for (answer, _), chance in zip(sayings, found, strict=True):
            best[answer] = max(chance, best.get(answer, _LEAST_LOG_CHANCE))
        return best

    return PhonesRead(float((1 - chances[:, _WAIT]).sum()), by_answer(0), by_answer(_LEFT_OVER))


def in_pairs(rows: Samples) -> Samples:
    """A step of 40 ms is still shorter than a phone, and halves the work."""
    return np.hstack([rows[:-1:2], rows[1::2]])


def phone_chances(rows: Samples) -> Samples:
    """Steps by phones, in the order of PHONES. The last column is the chance of no new phone."""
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
    """That each was said, anywhere. Every step of other speech takes `left_over` from that."""
    if not sayings:
        return []
    # A path is the phones with a wait between each two. All paths are followed at once.
    paths = [[at for p in each for at in (PHONES.index(p), _WAIT)][:-1] for each in sayings]
    states, ends = np.concatenate(paths), np.cumsum(list(map(len, paths))) - 1
    goes_on = ~np.isin(np.arange(len(states)), [0, *(ends + 1)])
    may_skip = (states != np.roll(states, 2)) & goes_on & np.roll(goes_on, 1)
    floored = chances.astype(float) + _LEAST_CHANCE
    around = floored[:, _WAIT] + (1 - floored[:, _WAIT]) * np.exp(-left_over)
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
