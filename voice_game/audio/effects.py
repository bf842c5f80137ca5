"""The sound effects, ours or a family's own."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from voice_game import assets
from voice_game.audio.files import read_flac, read_sound
from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip, faded
from voice_game.errors import GameError

_STAND_IN = "story-tile"  # For a picture that has no sound of its own.
_KEPT_IN_MEMORY = 16
_QUIET_GAIN = 0.4
_QUIET_SWELL_SECONDS = 0.15


class Effects:
    """In quiet mode every effect is softer, and swells in place of starting suddenly."""

    def __init__(self, own: Mapping[str, Path], longest: float, *, quiet: bool = False) -> None:
        self.notices: list[str] = []
        self._own, self._longest = own, longest
        self._quiet = quiet
        self._read = lru_cache(_KEPT_IN_MEMORY)(self._read_now)

    def _read_now(self, name: str) -> Clip:
        if name in self._own:
            try:
                return evened(read_sound(self._own[name], longest=self._longest))
            except GameError as error:
                self.notices.append(f"{error} The game's own sound plays in its place.")
        return read_flac(assets.sounds().get(name) or assets.sounds()[_STAND_IN])

    def clip(self, name: str) -> Clip:
        """A family's sound is read when it is first wanted, since there may be a hundred."""
        clip = self._read(name)
        if not self._quiet:
            return clip
        softened = faded(clip.samples, clip.rate, _QUIET_SWELL_SECONDS)
        ceiling = 2 * float(np.std(softened)) + 1e-6
        return Clip(_QUIET_GAIN * ceiling * np.tanh(softened / ceiling), clip.rate)
