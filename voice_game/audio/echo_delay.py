"""How late the speaker's sound reaches the microphone, by whitened cross-correlation."""

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import Samples

FRAME = 512
LONGEST_DELAY = 32 * FRAME  # Bluetooth's 800 ms and the devices' buffers.
WINDOW = 8 * FRAME
SPAN = LONGEST_DELAY + WINDOW

# Peaks are counted in standard deviations: among so many lags, chance alone reaches 5 or 6.
CLEAR_PEAK = 9.0
SAME_PATH = 1000  # Samples either side of a peak that may hold its own reflections.

_TAPER = np.sqrt(np.hanning(WINDOW)).astype(np.float32)
_FADE_IN = np.minimum(1, np.arange(SPAN, dtype=np.float32) / 64)


def likeness(heard: Samples, played: Samples) -> NDArray[np.float32]:
    """For each delay, how much the last WINDOW heard resembles the last SPAN played.

    Every frequency counts alike, or a vowel would resemble any other of the same pitch.
    """
    near = np.fft.rfft(heard[-WINDOW:] * _TAPER, SPAN)
    far = np.fft.rfft(played[-SPAN:] * _FADE_IN)
    near_size, far_size = np.abs(near), np.abs(far)
    weight = (near_size + 0.1 * near_size.mean()) * (far_size + 0.1 * far_size.mean()) + 1e-12
    by_start = np.fft.irfft(far * near.conj() / weight, SPAN)
    # Chance peaks are higher at delays where more was playing, so each stretch has its own scale.
    stretches = by_start[LONGEST_DELAY:0:-1].reshape(-1, FRAME)
    scales = np.maximum(stretches.std(axis=1, keepdims=True), stretches.std() + 1e-12)
    return np.asarray(stretches / scales, np.float32).ravel()


def prominence(by_delay: NDArray[np.float32]) -> float:
    return float(np.abs(by_delay).max() / (by_delay.std() + 1e-12))


class DelayFinder:
    """Adds up the evidence of the last second or so, and speaks only when it is plain."""

    def __init__(self) -> None:
        self._evidence = np.zeros(LONGEST_DELAY, np.float32)
        self._previous: int | None = None

    def look(self, heard: Samples, played: Samples) -> int | None:
        """The delay in samples, if this look and the one before agree on it."""
        self._evidence = 0.75 * self._evidence + likeness(heard, played)
        previous, self._previous = self._previous, self._only_peak()
        if previous is None or self._previous is None or abs(previous - self._previous) > 16:
            return None
        return self._previous

    def _only_peak(self) -> int | None:
        if prominence(self._evidence) < CLEAR_PEAK:
            return None
        sizes = np.abs(self._evidence)
        delay = int(sizes.argmax())
        peak = sizes[delay]
        sizes[max(0, delay - SAME_PATH) : delay + SAME_PATH] = 0
        # A tune's repeated note gives a second peak, one beat away.
        return delay if peak > 1.5 * sizes.max() else None
