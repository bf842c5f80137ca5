"""The sound effects, ours or a family's own."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from voice_game import assets
from voice_game.audio.files import read_sound
from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip, faded

_STAND_IN = "story-tile"  # For a picture that has no sound of its own.
_QUIET_GAIN = 0.4
_QUIET_SWELL_SECONDS = 0.15


class Effects:
    """In quiet mode every effect is softer, and swells in place of starting suddenly."""

    def __init__(self, own: Mapping[str, Path], longest: float, *, quiet: bool = False) -> None:
        # Read now, so that a bad file is reported before the children are waiting.
        self._clips = {name: evened(read_sound(own[name], longest=longest)) for name in own}
        self._quiet = quiet

    def clip(self, name: str) -> Clip:
        if name not in self._clips:
            shipped = {path.stem: path for path in assets.SOUNDS.glob("*.flac")}
            self._clips[name] = read_sound(shipped.get(name, assets.SOUNDS / f"{_STAND_IN}.flac"))
        clip = self._clips[name]
        if not self._quiet:
            return clip
        softened = faded(clip.samples, clip.rate, _QUIET_SWELL_SECONDS)
        ceiling = 2 * float(np.std(softened)) + 1e-6
        return Clip(_QUIET_GAIN * ceiling * np.tanh(softened / ceiling), clip.rate)
