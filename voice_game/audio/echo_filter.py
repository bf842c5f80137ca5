"""Two ways to take the echo out, once the played sound has been lined up with it."""

import numpy as np

from voice_game.audio.echo_delay import FRAME
from voice_game.audio.samples import HEARING_RATE, Samples

PARTS = 10  # Frames of reverberation that the predictor can learn.
WEBRTC_BLOCK = HEARING_RATE // 100

# How fast the room is expected to change. Two devices' clocks drift apart, which turns the
# phase of high frequencies fastest.
_CHANGE = 2e-4 + 0.02 * np.linspace(0, 1, FRAME + 1) ** 2
_SPILL = 0.01  # This share of the loud frequencies' error is taken to spill into the quiet ones.
_RADIANS = np.linspace(0, np.pi, FRAME + 1)
_FADING = 0.5 ** np.arange(PARTS)[:, None]


class EchoPredictor:
    """Learns the room's response: a partitioned Kalman filter in the frequency domain.

    Subtracting its prediction leaves a child's voice whole, which WebRTC's suppressor does not.
    """

    def __init__(self, gain: float) -> None:
        self._response = np.zeros((PARTS, FRAME + 1), np.complex128)
        self._played = np.zeros_like(self._response)
        self._doubt = np.zeros(self._response.shape)
        self._unexplained = np.zeros(FRAME + 1)
        self.relearn(gain)

    def relearn(self, gain: float) -> None:
        """Be ready for the response to be wrong by as much as an echo of this gain."""
        self._doubt = np.maximum(self._doubt, gain**2 * _FADING)

    def predict(self, two_frames_played: Samples, late: float) -> Samples:
        """The next frame of echo, `late` being a further delay of under a sample."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(two_frames_played) * np.exp(-1j * _RADIANS * late)
        echo = np.fft.irfft((self._response * self._played).sum(axis=0))
        return echo[FRAME:].astype(np.float32)

    def learn(self, remainder: Samples, echo: Samples) -> float:
        """Learn from what the last prediction missed; the louder a person is, the less.

        Returns the samples by which the real echo seems later than the predicted one.
        """
        error, predicted = np.fft.rfft(np.hstack([np.zeros((2, FRAME)), [remainder, echo]]))
        self._unexplained = 0.5 * (self._unexplained + np.abs(error) ** 2)
        power = np.abs(self._played) ** 2
        expected = (self._doubt * power).sum(axis=0) + self._unexplained + 1e-9
        step = self._doubt / (expected + _SPILL * expected.mean())
        change = np.fft.irfft(step * self._played.conj() * error)
        self._response += np.fft.rfft(change[:, :FRAME], 2 * FRAME)
        self._doubt *= 1 - 0.25 * step * power
        # Uncapped, a frequency that is never played would feed on its own errors, for good.
        strength = np.abs(self._response) ** 2
        strength = np.minimum(strength, 4 * np.median(strength, axis=1, keepdims=True))
        self._doubt += _CHANGE * np.maximum(strength - self._doubt, 0)
        slope = -1j * _RADIANS * predicted
        weight = 1 / (self._unexplained + 0.01 * np.abs(predicted) ** 2 + 1e-9)
        return float(weight @ (error * slope.conj()).real / (weight @ np.abs(slope) ** 2 + 200))


class EchoSuppressor:
    """WebRTC's canceller, which also silences what subtraction leaves. Raises ImportError."""

    def __init__(self) -> None:
        from pywebrtc_audio import EchoCanceller

        self._canceller = EchoCanceller(sample_rate=HEARING_RATE)
        # It works in blocks of 10 ms, which do not divide a frame.
        self._waiting = np.zeros((2, 0), np.float32)
        self._done = np.zeros(WEBRTC_BLOCK, np.float32)

    def process(self, microphone: Samples, played: Samples) -> Samples:
        both = np.concatenate([self._waiting, np.clip([microphone, played], -1, 1)], axis=1)
        whole = both.shape[1] - both.shape[1] % WEBRTC_BLOCK
        self._waiting = both[:, whole:]
        fresh = self._canceller.process(both[0, :whole], both[1, :whole])
        done: Samples = np.concatenate([self._done, fresh])
        self._done = done[FRAME:]
        return done[:FRAME]
