"""What a voice does. Each one is a file here and a line in models/catalogue.toml."""

import os
import time
from typing import ClassVar, Protocol

import numpy as np

from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip
from voice_game.messages import Message
from voice_game.worker.engine import Engine, EngineSetup

_LEVELS = 2**15  # The cache's files have this many levels on each side of zero.


class Voice(Engine, Protocol):
    # The adult is told this when the voice does not work.
    cure: ClassVar[Message] = Message("speaking.setup_repairs")
    renders_once: ClassVar[bool] = False  # Whether each line needs a fresh process.
    is_slow: ClassVar[bool] = False  # Whether whole turns must be rendered ahead.
    says_lone_words: ClassVar[bool] = False  # Clearly enough for each option to be said apart.

    def render(self, text: str, speed: float) -> Clip:
        """The same sound for the same text on every run, passed through `polished`."""

    @staticmethod
    def manner(setup: EngineSetup) -> str:
        """Changes when the same model is made to speak differently, so that its cache lapses."""
        return ""

    def identity(self) -> str:
        """A voice with no model returns what must not change for its cached speech to be used."""
        return ""

    def cost(self, text: str) -> float:
        """Seconds to render a second of speech, leaving out what other programs took."""
        began, worked = time.monotonic(), time.process_time()
        seconds = self.render(text, 1.0).seconds
        return min(time.monotonic() - began, time.process_time() - worked) / seconds


def rendering_threads(alone: bool = False) -> int:
    """Otherwise half of the cores are left for the ears."""
    return min(4, max(1, (os.cpu_count() or 1) // (1 if alone else 2)))


def polished(clip: Clip) -> Clip:
    """At bedtime loudness, and rounded so that the cache gives back exactly these samples."""
    even = evened(clip)
    return Clip(np.asarray(np.round(even.samples * _LEVELS) / _LEVELS, np.float32), even.rate)
