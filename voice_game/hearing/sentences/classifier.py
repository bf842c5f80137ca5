"""Multinomial logistic regression over sets of features.

It is fitted to a language's examples when first needed, which takes a fraction of a second. So a
new example counts at once, and there are no weights to keep in step with them.
"""

from collections.abc import Collection, Sequence

import numpy as np

_STEPS, _LEARNING_RATE, _MOMENTUM = 120, 2.5, 0.92
_L2_PENALTY = 1e-4


class Classifier:
    def __init__(self, examples: Sequence[tuple[Collection[str], str]]) -> None:
        """Each example is its features, of which it has at least one, and its label."""
        self._labels = sorted({label for _, label in examples})
        known = sorted({feature for features, _ in examples for feature in features})
        self._columns = {feature: column for column, feature in enumerate(known)}
        counts = np.array([len(features) for features, _ in examples])
        columns = np.array([self._columns[f] for features, _ in examples for f in sorted(features)])
        wanted = np.array([[label == each for _, label in examples] for each in self._labels])
        starts, scale = np.cumsum(counts) - counts, _scale(counts)
        self._weights = np.zeros((len(self._labels), len(known)))
        velocity = np.zeros_like(self._weights)
        for _ in range(_STEPS):
            scores = np.add.reduceat(self._weights[:, columns], starts, axis=1) * scale
            errors = np.repeat((_softmax(scores) - wanted) * scale, counts, axis=1)
            gradient = np.array([np.bincount(columns, each, len(known)) for each in errors])
            velocity = _MOMENTUM * velocity + gradient / len(examples) + _L2_PENALTY * self._weights
            self._weights -= _LEARNING_RATE * velocity

    def probabilities(self, features: Collection[str]) -> dict[str, float]:
        columns = sorted(self._columns[each] for each in features if each in self._columns)
        scores = self._weights[:, columns].sum(axis=1) * _scale(np.array(len(features)))
        return dict(zip(self._labels, map(float, _softmax(scores)), strict=True))


def _scale(counts: np.ndarray) -> np.ndarray:
    """So that a ramble does not outweigh a single word."""
    return np.asarray(4 / np.sqrt(counts))


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))
