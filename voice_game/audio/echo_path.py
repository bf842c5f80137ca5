"""One way from the speaker to the microphone: its delay, its gain, and how well it cancels."""

import numpy as np

from voice_game.audio.echo_delay import FRAME, LONGEST_DELAY
from voice_game.audio.echo_filter import EchoPredictor, EchoSuppressor
from voice_game.audio.samples import Samples
from voice_game.audio.talk_over import WORST_LEAK, Leak, power
from voice_game.log import logged

# Levels are mean squares, and times are in samples.
WELL_PLAYED = 1e-4
LEAD = 400  # The cancellers start this long before the strongest path, in case it is not the first.
MOST_DRIFT = 300e-6 * FRAME


class EchoPath:
    """All that is learnt about an echo at one delay."""

    def __init__(self, delay: int, gain: float) -> None:
        self._delay = float(delay)
        self._lead = min(LEAD, delay // 2)
        self._drift = 0.0  # Samples a frame by which the speaker's clock falls behind.
        self.gain = gain
        self.leak = Leak()
        self.sounding = False
        self.level = 0.0  # The predicted echo's level dies away no faster than a room does.
        self._predictor = EchoPredictor(gain)
        self._suppressor: EchoSuppressor | None = None
        with logged("WebRTC's canceller is missing", ImportError):
            self._suppressor = EchoSuppressor()
        self._recent = np.zeros(3)  # These are the levels of what was played, predicted and left.

    @property
    def delay(self) -> int:
        return round(self._delay)

    def drift(self) -> None:
        """Call once a frame: the clocks part in silence too."""
        self._delay = min(max(self._delay + self._drift, 0), LONGEST_DELAY)

    @property
    def proved(self) -> bool:
        return self._suppressor is not None and self.leak.share < WORST_LEAK and self.gain <= 1

    def relearn(self) -> None:
        """What is left is the speaker's own sound, so the room has changed by that much."""
        played, _, left = self._recent
        self._predictor.relearn(min(1.0, float(np.sqrt(left / (played + WELL_PLAYED)))))

    def remove(self, microphone: Samples, history: Samples) -> tuple[Samples, Samples]:
        """The frame with its echo subtracted, and with its echo suppressed."""
        played = history[: len(history) - max(0, self.delay - self._lead)][-2 * FRAME :]
        echo = self._predictor.predict(played, self._delay - self.delay)
        remainder = microphone - echo
        late = self._predictor.learn(remainder, echo)
        self._delay += 0.3 * late
        self._drift = min(max(self._drift + 0.01 * late, -MOST_DRIFT), MOST_DRIFT)
        self.level = max(power(echo), 0.6 * self.level)
        self.sounding = power(played) > WELL_PLAYED
        if self.sounding:
            self._recent = 0.95 * self._recent + (power(played), power(echo), power(remainder))
            if self.leak.share < 1:
                self.gain = float(np.sqrt(self._recent[1] / self._recent[0]))
        if self._suppressor is None:
            return remainder, remainder
        return remainder, self._suppressor.process(microphone, played[FRAME:])
