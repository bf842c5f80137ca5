"""The music and ambience under a story. It stays low, and rises only where told to."""

from itertools import islice

import numpy as np

from voice_game.audio.lullaby import lullaby
from voice_game.audio.samples import BEDTIME_DB, Clip, Samples, decibels, faded

_UNDER_VOICES_DB = BEDTIME_DB - 23
_MOST_SWELL_DB = 12.0
_FULL_SWELL_SECONDS = 2.5  # A shorter one does not rise as far.
_FADE_IN_SECONDS = 0.4
_BARS = 32  # Four verses, which outlast most stories.
_AMBIENCE_DB = -2.0  # This is the ambience's level relative to the music.


class Bed:
    """One thread shapes it, and the device's callback takes from it."""

    def __init__(
        self, seed: int, ambience: Clip | None, rate: int, gain: float = 1.0, start: float = 0.0
    ) -> None:
        """With a `start` in seconds it carries on from an earlier bed, and does not fade in."""
        music = faded(np.concatenate(list(islice(lullaby(seed, rate), _BARS))), rate, 0.2)
        share = 1.0 / (1 + 10 ** (_AMBIENCE_DB / 10)) if ambience else 1.0
        self._loops = [_at_level(music, share, gain)]
        if ambience:
            self._loops.append(_at_level(ambience.at(rate), 1 - share, gain))
        self._rate = rate
        self._position = round(start * rate)
        # These are sample positions and the gain at each. They are replaced whole, so need no lock.
        self._shape: tuple[list[float], list[float]] = [0.0], [float(start > 0)]
        self._head_for((_FADE_IN_SECONDS, 1))

    @property
    def is_over(self) -> bool:
        positions, gains = self._shape
        return not gains[-1] and self._position >= positions[-1]

    @property
    def gain(self) -> float:
        return float(np.interp(self._position, *self._shape))

    def swell(self, seconds: float, *, last: bool = False) -> None:
        """It is low again before that time is up, or if `last` it is over."""
        top = 10 ** (_MOST_SWELL_DB * min(1, seconds / _FULL_SWELL_SECONDS) / 20)
        fall = [(0.4, top), (0.95, 0)] if last else [(0.6, top), (0.95, 1)]
        self._head_for(*((share * seconds, gain) for share, gain in [(0.25, top), *fall]))

    def fade_out(self, seconds: float) -> None:
        self._head_for((seconds, 0))

    def take(self, count: int) -> Samples:
        gains = np.interp(np.arange(self._position, self._position + count), *self._shape)
        sound = self.unshaped(0, count)
        self.skip(count)
        return np.asarray(sound * gains, np.float32)

    def unshaped(self, ahead: int, count: int) -> Samples:
        """What will play `ahead` samples from now, before its `gain`."""
        places = self._position + ahead + np.arange(count)
        return np.asarray(sum(loop[places % len(loop)] for loop in self._loops), np.float32)

    def skip(self, count: int) -> None:
        self._position += count

    def _head_for(self, *points: tuple[float, float]) -> None:
        """Each point is seconds from now, and a gain."""
        now = self._position
        self._shape = (
            [now, *(now + seconds * self._rate for seconds, _ in points)],
            [self.gain, *(gain for _, gain in points)],
        )


def _at_level(samples: Samples, share: float, gain: float) -> Samples:
    """`share` is of the whole bed's power."""
    return samples * np.float32(
        gain * share**0.5 * 10 ** ((_UNDER_VOICES_DB - decibels(samples)) / 20)
    )
