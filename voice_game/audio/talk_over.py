"""Whether what is left after the echo is a person, and whether that can be told at all."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.echo_delay import FRAME, WINDOW, likeness
from voice_game.audio.samples import Samples

# Levels are mean squares, and their ratios are ratios of power.
WORST_LEAK = 0.03  # Subtraction must remove 15 dB of the echo to be trusted,
BEST_LEAK = 0.001  # and is never trusted to remove more than 30 dB.
PROOF_FRAMES = 32
QUIETEST_PERSON = 1e-5
OWN_SOUND_PEAK = 7.0
# Shares of the remainder that lie off the speaker's harmonics.
OWN_SOUND_NOVELTY = 0.05
PERSON_NOVELTY = 0.25

_HANN = np.hanning(2 * FRAME)
_BAND = np.ones(64)  # 1 kHz.
_RINGING = np.minimum(1, 0.4 ** np.arange(12.0, -3, -1))


class Heard(Enum):
    NOTHING = auto()
    SOMETHING = auto()  # More than echo and noise explain, but too early to say what.
    PERSON = auto()
    OWN_SOUND = auto()  # The speaker, by a path that has changed.


def power(samples: Samples) -> float:
    return float(np.dot(samples, samples)) / len(samples)


def _spectra(samples: Samples) -> NDArray[np.float64]:
    windows = np.lib.stride_tricks.sliding_window_view(samples, 2 * FRAME)[::FRAME]
    return np.asarray(np.abs(np.fft.rfft(windows * _HANN)) ** 2, np.float64)


def novelty(remainder: Samples, loudest_echo: Samples) -> float:
    """The share of `remainder` at frequencies where the echo is not.

    When someone moves, the echo no longer cancels and may match no single delay, but it keeps
    the narrator's harmonics. Each band is scaled apart, because speakers colour the sound.
    """
    left = _spectra(remainder[-4 * FRAME :]).sum(axis=0)
    echo = _RINGING @ _spectra(loudest_echo[-16 * FRAME :]) + 1e-9
    scale = np.minimum(1, np.convolve(left, _BAND, "same") / np.convolve(echo, _BAND, "same"))
    return float(left[left > 10 * scale * echo].sum() / (left.sum() + 1e-12))


class Leak:
    """The share of the echo that has lately survived subtraction."""

    def __init__(self) -> None:
        self._shares: deque[float] = deque(maxlen=2 * PROOF_FRAMES)
        self.share = 1.0

    def note(self, left: float, echo: float, noise: float) -> None:
        self._shares.append((left - 1.5 * noise) / (max(echo, noise) + 1e-12))
        if len(self._shares) >= PROOF_FRAMES:
            self.share = max(BEST_LEAK, sorted(self._shares)[len(self._shares) * 4 // 5])


class TalkOver:
    """A person is loud enough, for long enough, sounds like a voice and unlike the speaker."""

    def __init__(self, voice_probability: Callable[[Samples], float]) -> None:
        self._voice_probability = voice_probability
        self._remainder = np.zeros(WINDOW, np.float32)
        self._loud: deque[bool] = deque(maxlen=6)
        self._voiced: deque[bool] = deque(maxlen=3)
        self._own: deque[bool] = deque(maxlen=6)

    def forget(self) -> None:
        self._remainder[:] = 0
        self._loud.clear()
        self._voiced.clear()
        self._own.clear()

    def judge(
        self, remainder: Samples, expected: float, played: Samples, loudest_echo: Samples
    ) -> Heard:
        """`expected` is the most that noise and leak could leave; all sound ends at this frame."""
        self._remainder = np.concatenate([self._remainder[len(remainder) :], remainder])
        self._loud.append(power(remainder) > max(QUIETEST_PERSON, expected))
        self._voiced.append(self._voice_probability(remainder) > 0.5)
        lasting = sum(self._loud) >= 4
        new = novelty(self._remainder, loudest_echo) if lasting else 1.0
        peak = abs(likeness(self._remainder, played)).max() if lasting else 0.0
        self._own.append(bool(new < OWN_SOUND_NOVELTY or peak > OWN_SOUND_PEAK))
        if any(self._own):
            return Heard.OWN_SOUND
        if lasting and new > PERSON_NOVELTY and sum(self._voiced) >= 2:
            return Heard.PERSON
        return Heard.SOMETHING if any(self._loud) else Heard.NOTHING
