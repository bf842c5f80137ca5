"""What a voice does. Each one is a file here and a line in models/catalogue.toml."""

from typing import ClassVar, Protocol

import numpy as np

from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip
from voice_game.worker.engine import Engine

_LEVELS = 2**15  # Of the cache's files, on each side of zero.


class Voice(Engine, Protocol):
    cure: ClassVar[str] = "`voice-game setup` repairs it"  # When it does not work.
    renders_once: ClassVar[bool] = False  # Whether each line needs a fresh process.

    def render(self, text: str, speed: float) -> Clip:
        """The same sound for the same text on every run, passed through `polished`."""

    def identity(self) -> str:
        """For a voice with no model: what must not have changed for cached speech to hold."""
        return ""


def polished(clip: Clip) -> Clip:
    """At bedtime loudness, and rounded so that the cache gives back exactly these samples."""
    even = evened(clip)
    return Clip(np.asarray(np.round(even.samples * _LEVELS) / _LEVELS, np.float32), even.rate)
