"""Takes a room's reverberation and noise out of an answer, before the recognisers read it.

A small convolutional network of our own sets a gain for each band of each 16 ms.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from voice_game.assets import OWN_MODELS
from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.hearing.features.mel import triangles
from voice_game.hearing.features.pitch import Pitch, pitch_of

WEIGHTS_FILE = OWN_MODELS / "dereverberation" / "weights.npz"
# Each layer is dilated by so many frames, and by so many bands.
DILATIONS = ((1, 1), (2, 2), (4, 4), (8, 8), (16, 1), (1, 1))
_LEAST_GAIN_BELS, _MOST_GAIN_BELS = -3.5, 1.2

_WINDOW, _HOP, _BANDS = 512, 256, 48
_EDGES = np.geomspace(700, 700 + HEARING_RATE / 2, _BANDS + 2) - 700
_FILTERS = triangles(_EDGES, _WINDOW)
_TAPER = np.sin(np.pi * np.arange(_WINDOW) / _WINDOW).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Dereverberated:
    original: Samples
    samples: Samples
    # This is how much had to be changed: 0 beside the microphone, and 1 across a bare room.
    distance: float

    @property
    def blended(self) -> Samples:
        """Whisper gets some of the original too, since the network takes away a little speech."""
        return 0.75 * self.samples + 0.25 * self.original

    @cached_property
    def pitch(self) -> Pitch:
        return pitch_of(self.samples)


def dereverberate(samples: Samples) -> Dereverberated:
    spectrum = spectrum_of(samples)
    power = band_power(spectrum)
    amplitudes = 10 ** (gains(features(power), _weights()) / 2)
    frames = np.fft.irfft(spectrum * (amplitudes @ _spreading())) * _TAPER
    joined = (frames[1:, :_HOP] + frames[:-1, _HOP:]).ravel()[: len(samples)]
    loudness = power**0.25
    changed = float((loudness * np.abs(np.sqrt(amplitudes) - 1)).sum() / loudness.sum())
    return Dereverberated(
        samples, joined.astype(np.float32), min(max((changed - 0.1) / 0.35, 0), 1)
    )


def spectrum_of(samples: Samples) -> NDArray[np.complex64]:
    padded = np.pad(samples, (_HOP, _HOP + -len(samples) % _HOP))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP]
    return np.asarray(np.fft.rfft(frames * _TAPER), np.complex64)


def band_power(spectrum: NDArray[np.complex64]) -> Samples:
    """The result is frames by bands."""
    return np.asarray(np.abs(spectrum) ** 2 @ _FILTERS.T + 1e-14, np.float32)


def features(power: Samples) -> Samples:
    """The result is frames by bands by features. None depends on how loud the whole is."""
    level = np.log10(power / power.max() + 1e-7)
    floor = np.percentile(level, 20, axis=0)
    place = np.broadcast_to(np.linspace(-2, 2, _BANDS), level.shape)
    each = (level + 3, level - floor - 1, level - level.max(axis=0) + 2, place)
    return np.asarray(np.stack(each, axis=-1) / 2, np.float32)


def gains(inputs: Samples, weights: Mapping[str, Samples]) -> Samples:
    hidden = _convolved(inputs, weights["first"], (1, 1)) + weights["first_bias"]
    for layer, dilation in enumerate(DILATIONS):
        active = np.maximum(hidden, 0)
        # The mean over the whole answer tells each layer what kind of room this is.
        room = active.mean(axis=(0, 1)) @ weights["room"][layer] + weights["bias"][layer]
        hidden = hidden + _convolved(active, weights["layers"][layer], dilation) + room
    found = np.maximum(hidden, 0) @ weights["last"] + weights["last_bias"]
    return np.asarray(found.clip(_LEAST_GAIN_BELS, _MOST_GAIN_BELS))


def _convolved(inputs: Samples, kernel: Samples, dilation: tuple[int, int]) -> Samples:
    """`kernel` is 3 frames by 3 bands by inputs by outputs."""
    (frames, bands, _), (back, up) = inputs.shape, dilation
    padded = np.pad(inputs, ((back, back), (up, up), (0, 0)))
    taps = [padded[t * back :, b * up :][:frames, :bands] for t in range(3) for b in range(3)]
    columns = np.concatenate(taps, axis=-1).reshape(frames * bands, -1)
    return np.asarray(columns @ kernel.reshape(columns.shape[1], -1)).reshape(frames, bands, -1)


@cache
def _spreading() -> Samples:
    """This matrix turns a value for each band into one for each line of the spectrum."""
    hertz = np.fft.rfftfreq(_WINDOW, 1 / HEARING_RATE)
    return np.array([np.interp(hertz, _EDGES[1:-1], band) for band in np.eye(_BANDS)], np.float32)


@cache
def _weights() -> Mapping[str, Samples]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
