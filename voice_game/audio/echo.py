"""Keeps the game from hearing itself, and notices a child who answers early."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from voice_game.audio.echo_delay import FRAME, LONGEST_DELAY, SPAN, WINDOW, DelayFinder
from voice_game.audio.echo_filter import PARTS
from voice_game.audio.echo_path import LEAD, WELL_PLAYED, EchoPath
from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.audio.talk_over import WORST_LEAK, Heard, TalkOver, power

# Levels are mean squares, and times are in samples unless they say frames.
SILENT = 1e-8
AUDIBLE = 3e-6
MARGIN = 3 * FRAME
LOOK_EVERY_FRAMES = 4
ECHO_FREE_FRAMES = 48
LONGEST_ECHO = LONGEST_DELAY + PARTS * FRAME


@dataclass(frozen=True, eq=False)
class Cleaned:
    samples: Samples
    echoing: bool  # The speaker's sound may still be arriving.
    interrupted: bool  # A person is surely speaking over it.


class EchoGuard:
    """Give `process` every frame of the evening, in order, silent ones too.

    `voice_probability` must be a detector of the guard's own: it is fed only around playing.
    """

    def __init__(self, voice_probability: Callable[[Samples], float]) -> None:
        self._talk_over = TalkOver(voice_probability)
        self._finder = DelayFinder()
        self._path: EchoPath | None = None
        self._echo_free = False
        self._played = np.zeros(SPAN + 2 * WINDOW, np.float32)
        self._heard = np.zeros(2 * WINDOW, np.float32)
        self._levels: deque[float] = deque(maxlen=150)
        self._since_played = LONGEST_ECHO
        self._frames = 0
        self._unanswered_frames = 0

    @property
    def delay(self) -> float | None:
        """Seconds from playing to hearing; None until measured, and in a room without echo."""
        return self._path.delay / HEARING_RATE if self._path else None

    @property
    def gain(self) -> float | None:
        """The echo's amplitude over the speaker's; None until measured."""
        if self._path:
            return self._path.gain
        return 0.0 if self._echo_free else None

    @property
    def can_talk_over(self) -> bool:
        return self._path.proved if self._path else self._echo_free

    def process(self, microphone: Samples, played: Samples) -> Cleaned:
        self._played = np.concatenate([self._played[FRAME:], played])
        self._heard = np.concatenate([self._heard[FRAME:], microphone])
        self._levels.append(power(microphone))
        self._since_played = 0 if power(played) > SILENT else self._since_played + FRAME
        if self._path:
            self._path.drift()
        if self._since_played >= LONGEST_ECHO:
            self._talk_over.forget()
            return Cleaned(microphone, echoing=False, interrupted=False)

        self._frames += 1
        if self._frames % LOOK_EVERY_FRAMES == 0:
            self._measure_delay()
        remainder = suppressed = microphone
        if self._path:
            remainder, suppressed = self._path.remove(microphone, self._played)
        noise = min(self._levels, default=0.0) * 1.4  # The quietest frame is below the average.
        heard = self._listen(remainder, noise)
        if not self._echoing(noise):
            return Cleaned(microphone, echoing=False, interrupted=False)
        someone = self.can_talk_over and heard in (Heard.SOMETHING, Heard.PERSON)
        return Cleaned(
            remainder if someone else min(remainder, suppressed, key=power),
            echoing=True,
            interrupted=self.can_talk_over and heard is Heard.PERSON,
        )

    def _measure_delay(self) -> None:
        delay = self._finder.look(self._heard, self._played)
        if delay is not None and (not self._path or abs(delay - self._path.delay) > LEAD // 2):
            self._path = EchoPath(delay, self._rough_gain(delay))
            self._echo_free, self._unanswered_frames = False, 0

    def _rough_gain(self, delay: int) -> float:
        played = self._played[: len(self._played) - delay][-len(self._heard) :]
        return min(2.0, float(np.sqrt(power(self._heard) / (power(played) + WELL_PLAYED))))

    def _listen(self, remainder: Samples, noise: float) -> Heard:
        path = self._path
        expected, loudest_echo = 3 * noise, np.zeros_like(self._played)
        if path:
            expected += 6 * path.level * min(path.leak.share, WORST_LEAK)
            loudest_echo = 1.4 * path.gain * self._played[: len(self._played) - path.delay]
        heard = self._talk_over.judge(remainder, expected, self._played, loudest_echo)
        if heard is Heard.OWN_SOUND:
            if path:
                path.relearn()
            self._echo_free, self._unanswered_frames = False, 0
        if path and path.sounding and not (path.proved and heard is Heard.PERSON):
            path.leak.note(power(remainder), path.level, noise)
        if not (path and path.proved):
            self._count_unanswered(noise, path.delay + FRAME if path else LONGEST_DELAY)
        return heard

    def _count_unanswered(self, noise: float, lag: int) -> None:
        """The room has no echo once the microphone has stayed quiet through enough playing.

        An echo can also go away, as when a device's own canceller has learnt the room.
        """
        if self._echo_free or power(self._played[-lag:][:FRAME]) < WELL_PLAYED:
            return
        if self._levels[-1] > 2 * noise + SILENT:
            self._unanswered_frames = max(0, self._unanswered_frames - 4)
        else:
            self._unanswered_frames += 1
        self._echo_free = self._unanswered_frames >= ECHO_FREE_FRAMES
        if self._echo_free:
            self._path = None

    def _echoing(self, noise: float) -> bool:
        if self._echo_free:
            return self._since_played <= MARGIN
        if not self._path:
            return self._since_played <= LONGEST_DELAY
        ringing = self._path.level > max(AUDIBLE, 2 * noise)
        return self._since_played <= self._path.delay + MARGIN or ringing
