"""Imitation whispers: a voice's spectral envelope, driven by noise."""

import numpy as np
from scipy.signal import istft, lfilter, stft

_WINDOW = {"nperseg": 512, "noverlap": 384}
_ENVELOPE_TERMS = 30  # Any later term of the cepstrum could hold a high voice's pitch.


def whispered(samples, *, seed=0, peak=0.05, brightness=0.0):
    """`brightness`, from 0 to 1, takes away the low notes, as a real whisper does."""
    voice = stft(lfilter([1, -brightness], 1, samples), **_WINDOW)[2]
    cepstrum = np.fft.irfft(np.log(np.abs(voice) + 1e-7), axis=0)
    cepstrum[_ENVELOPE_TERMS : 1 - _ENVELOPE_TERMS] = 0
    noise = stft(np.random.default_rng(seed).standard_normal(len(samples)), **_WINDOW)[2]
    result = istft(noise * np.exp(np.fft.rfft(cepstrum, axis=0).real), **_WINDOW)[1]
    return np.asarray(peak * result / np.abs(result).max(), np.float32)
