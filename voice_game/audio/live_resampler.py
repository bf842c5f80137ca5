"""Resampling a stream with little delay. soxr's own stream holds back up to 60 ms."""

import math

import numpy as np

from voice_game.audio.samples import Clip, Samples

_CONTEXT_SECONDS = 0.008  # More than half the length of soxr's filter.


class LiveResampler:
    def __init__(self, rate: int, wanted: int) -> None:
        self._rate, self._wanted = rate, wanted
        # Cuts fall on whole steps, where the samples of both rates coincide.
        self._step = rate // math.gcd(rate, wanted)
        self._context = self._step * math.ceil(_CONTEXT_SECONDS * rate / self._step)
        self._waiting = np.zeros(self._context, np.float32)

    def add(self, samples: Samples) -> Samples:
        window = self._waiting = np.concatenate([self._waiting, samples])
        count = (len(window) - 2 * self._context) // self._step * self._step
        if count <= 0:
            return window[:0]
        self._waiting = window[count:]
        start, end = (
            n * self._wanted // self._rate for n in (self._context, self._context + count)
        )
        if not window.any():
            return np.zeros(end - start, np.float32)
        return Clip(window, self._rate).at(self._wanted)[start:end]
