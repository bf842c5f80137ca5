"""Scores each answer by aligning its phones with the speech, in pocketsphinx's acoustic model."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.hearing.scorers.phones.acoustic_model import AcousticModel, States
from voice_game.hearing.scorers.phones.pronouncing import (
    NEAREST_ENGLISH,
    Pronunciation,
    Pronunciations,
    joined,
)

_LEFT_OVER_LOG_PENALTY = 5.0  # Each frame of speech that a phrase leaves over counts against it.
_UNIT = 30  # Dividing by this brings a sum over frames to the size of Whisper's scores.
_LEAST_GAIN = -6.0
_SHORTFALL_RANGE = (-3.0, 9.0)


@dataclass(frozen=True)
class Alignment:
    """A gain is the log likelihood of a phrase, wherever it lies, over that of no phrase at all."""

    gain: float  # This is for the answer's best phrase.
    shortfall: float  # Whatever else Whisper wrote gains this much more.
    phones: int = 0  # The best phrase has this many.


@dataclass(frozen=True)
class AlignmentScores:
    most_gain: float  # No phrase could gain more than this.
    by_answer: dict[str, Alignment]


@dataclass(frozen=True, eq=False)
class FrameScores:
    """One utterance, ready to be aligned with any phrase."""

    likelihoods: Samples  # These are frames by states.
    background: Samples  # Each frame has a log likelihood as silence, or as speech left over.
    most_gain: float


class Aligner:
    def __init__(self, folder: Path) -> None:
        self._model = AcousticModel(folder / "en-us")
        self._states = lru_cache(4096)(self._states_of)

    def prepare(self, pronunciations: Pronunciations) -> None:
        for ways in pronunciations.values():
            for way in ways:
                self._states(way)

    def score_frames(self, samples: Samples) -> FrameScores:
        likelihoods = self._model.likelihoods(samples)
        silence = np.log(likelihoods[:, self._model.silence].max(axis=1))
        background = np.maximum(silence, np.log(likelihoods.mean(axis=1)) - _LEFT_OVER_LOG_PENALTY)
        most_gain = (np.log(likelihoods.max(axis=1)) - background).sum() / _UNIT
        return FrameScores(likelihoods, background, float(most_gain))

    def align(
        self,
        frames: FrameScores,
        pronunciations: Pronunciations,
        transcript: Sequence[Pronunciation] = (),
        written: Collection[str] = (),
    ) -> AlignmentScores:
        """`transcript` is what Whisper wrote, which is no rival to the answers `written` in it."""
        ways = [*transcript, *(way for some in pronunciations.values() for way in some)]
        gains = dict(zip(ways, _gains(frames, list(map(self._states, ways))), strict=True))
        rival = max(_LEAST_GAIN, *(gains[way] for way in transcript)) if transcript else None
        by_answer = {}
        for answer, some in pronunciations.items():
            floored = [max(gains[way], _LEAST_GAIN) for way in some]
            gain = max(floored)
            shortfall = 0.0 if rival is None or answer in written else rival - gain
            phones = len(joined(some[floored.index(gain)]))
            by_answer[answer] = Alignment(
                gain, float(np.clip(shortfall, *_SHORTFALL_RANGE)), phones
            )
        return AlignmentScores(frames.most_gain, by_answer)

    def _states_of(self, pronunciation: Pronunciation) -> States:
        english = [[NEAREST_ENGLISH.get(phone, phone) for phone in word] for word in pronunciation]
        return self._model.states(english)


def _gains(frames: FrameScores, paths: Sequence[States]) -> list[float]:
    """Runs Viterbi for all paths at once. Each may begin and end at any frame."""
    if not paths:
        return []
    lengths = np.array([len(path) for path in paths])
    ends = np.cumsum(lengths) - 1
    starts = ends - lengths + 1
    steps = np.log(frames.likelihoods[:, np.concatenate(paths)]) - frames.background[:, None]
    staying, arriving = np.full((2, steps.shape[1]), -np.inf)
    best = np.full(len(paths), -np.inf)
    for step in steps:
        arriving[1:] = staying[:-1]
        arriving[starts] = 0
        staying = np.maximum(staying, arriving) + step
        best = np.maximum(best, staying[ends])
    return [float(gain) for gain in best / _UNIT]
