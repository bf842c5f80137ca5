"""A family's long recording, read a little at a time and kept at a bedtime level."""

from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from pathlib import Path

import numpy as np
import soxr

from voice_game.audio.files import stream_sound
from voice_game.audio.samples import BEDTIME_DB, PEAK, Samples, decibels, silence

_LOUDEST_SECOND_DB = BEDTIME_DB + 3
_MOST_GAIN_DB = 20.0


def song(path: Path, rate: int) -> Iterator[Samples]:
    """Yields the song once through. The gain only ever falls, so a quiet passage stays quiet."""
    gain = 10 ** (_MOST_GAIN_DB / 20)
    for second, coming in pairwise(chain(_seconds(path, rate), [silence(0, rate)])):
        before = min(gain, _most_gain(second))
        gain = min(before, _most_gain(coming))
        gains = np.geomspace(before, gain, len(second), dtype=np.float32)
        yield np.asarray(PEAK * np.tanh(second * gains / PEAK), np.float32)


def _most_gain(second: Samples) -> float:
    return float(10 ** ((_LOUDEST_SECOND_DB - decibels(second)) / 20))


def _seconds(path: Path, rate: int) -> Iterator[Samples]:
    waiting = np.zeros(0, np.float32)
    for own_rate, clips in groupby(stream_sound(path), lambda clip: clip.rate):
        resampler = soxr.ResampleStream(own_rate, rate, 1)
        for clip in clips:
            waiting = np.concatenate([waiting, resampler.resample_chunk(clip.samples)])
            while len(waiting) >= rate:
                yield waiting[:rate]
                waiting = waiting[rate:]
    if len(waiting):
        yield waiting
