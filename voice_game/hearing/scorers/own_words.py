"""Scores a child's own words, by how similar the speech is to the examples that they gave."""

from collections.abc import Mapping, Sequence

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.features.cepstra import COEFFICIENTS, cepstra

# An example is one saying of a word, as a signed byte for each feature of each 20 ms. Examples are
# kept on disk, so a change to the features is a change of format.
Example = bytes
Examples = Mapping[str, Sequence[Example]]  # Each answer that was taught has a few.

_ENCODED = 384  # This is the width of Whisper tiny.
_FEATURES = 2 * COEFFICIENTS - 1 + _ENCODED
_HOP, _SCALE = 320, 127
_BELOW_PEAK_DB, _ABOVE_ROOM_DB = 28, 3
_FREE_EDGE_FRAMES, _LONGEST_STEP_FRAMES = 3, 3


def example_of(speech: Samples, encoded: Samples) -> Example:
    """`encoded` has a row for each 20 ms. Whisper's rows and cepstra err differently."""
    frames = speech[: len(speech) // _HOP * _HOP].reshape(-1, _HOP)
    levels = 10 * np.log10((frames**2).mean(axis=1) + 1e-10)
    peak, room = levels.max(), np.percentile(levels, 10)
    least = min(max(peak - _BELOW_PEAK_DB, room + _ABOVE_ROOM_DB), peak - _ABOVE_ROOM_DB)
    first, last = np.flatnonzero(levels > least)[[0, -1]]
    plain, slopes, _ = cepstra(speech)
    spectral = np.hstack([plain[:, 1:], slopes])[::2][first : last + 1]  # Loudness is left out.
    halves = (spectral, encoded[first : first + len(spectral), :_ENCODED])
    features = np.hstack([h / np.linalg.norm(h, axis=1, keepdims=True).clip(1e-6) for h in halves])
    return bytes(np.round(_SCALE * features).astype(np.int8).tobytes())


def similarity(one: Example, other: Example) -> float:
    """The mean cosine under dynamic time warping, so that speed makes no difference."""
    cosines = _frames(one) @ _frames(other).T / 2
    return (_best_alignment(cosines) + _best_alignment(cosines.T)) / 2 if cosines.size else -1.0


def offered_examples(examples: Examples, vocabulary: Vocabulary) -> Examples:
    answers = (*vocabulary.options, *vocabulary.commands)
    return {answer: examples[answer] for answer in answers if examples.get(answer)}


def similarities(said: Example, examples: Examples) -> dict[str, float]:
    """How like each answer's closest example the speech is."""
    return {answer: max(similarity(said, one) for one in some) for answer, some in examples.items()}


def _frames(example: Example) -> Samples:
    whole = np.frombuffer(example, np.int8, len(example) // _FEATURES * _FEATURES)
    return np.asarray(whole.reshape(-1, _FEATURES) / _SCALE, np.float32)


def _best_alignment(cosines: Samples) -> float:
    """Each row takes a column, at or a little after the one that the row before took."""
    totals = np.where(np.arange(cosines.shape[1]) <= _FREE_EDGE_FRAMES, cosines[0], -np.inf)
    for row in cosines[1:]:
        reached = totals.copy()
        for step in range(1, _LONGEST_STEP_FRAMES + 1):
            np.maximum(reached[step:], totals[:-step], out=reached[step:])
        totals = reached + row
    return max(float(totals[-_FREE_EDGE_FRAMES - 1 :].max()) / len(cosines), -1.0)
