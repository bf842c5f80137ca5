"""The sound effects, ours or a family's own."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import count, takewhile
from pathlib import Path

import numpy as np

from voice_game import assets
from voice_game.audio.files import joined, read_flac, read_sound, stream_sound
from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip, faded
from voice_game.errors import GameError
from voice_game.messages import Message

_STAND_IN = "story-tile"  # This is played for a picture that has no sound of its own.
_SONG_OPENING_SECONDS, _SONG_FADE_SECONDS = 8.0, 2.0
_KEPT_IN_MEMORY = 16
_QUIET_GAIN = 0.4
_QUIET_SWELL_SECONDS = 0.15


class Effects:
    """In quiet mode every effect is softer, and swells in place of starting suddenly."""

    def __init__(self, own: Mapping[str, Path], longest: float, *, quiet: bool = False) -> None:
        self.notices: list[Message] = []
        self._own, self._longest = own, longest
        self._quiet = quiet
        self._played: Counter[str] = Counter()
        self._read = lru_cache(_KEPT_IN_MEMORY)(self._read_now)

    @property
    def song(self) -> Path | None:
        return self._own.get(assets.SONG)

    def ambience(self, world: str) -> Clip | None:
        """A loop, if that world has one."""
        name = f"{world}-ambience"
        return self._read(name) if name in assets.sounds() else None

    def _read_now(self, name: str) -> Clip:
        if name in self._own:
            try:
                if name == assets.SONG:
                    return self._opening_of(self._own[name])
                is_message = name.startswith(assets.MESSAGE)
                longest = assets.LONGEST_MESSAGE_SECONDS if is_message else self._longest
                return evened(read_sound(self._own[name], longest=longest))
            except GameError as error:
                self.notices.append(Message("audio.own_sound_instead", error=error))
        return read_flac(assets.sounds().get(name) or assets.sounds()[_STAND_IN])

    def _opening_of(self, song: Path) -> Clip:
        """A short one whole, and of a long one enough to know it by."""
        clips, seconds = [], 0.0
        for clip in stream_sound(song):
            clips.append(clip)
            if (seconds := seconds + clip.seconds) > self._longest:
                start = evened(joined(clips))
                samples = start.samples[: round(_SONG_OPENING_SECONDS * start.rate)]
                fade = np.arange(len(samples), 0, -1, dtype=np.float32) / (
                    _SONG_FADE_SECONDS * start.rate
                )
                return Clip(samples * np.minimum(1, fade), start.rate)
        return evened(joined(clips))

    def _next_take(self, name: str) -> str:
        """Ours come in turn, as NAME, NAME.2 and so on. A family's sound replaces them all."""
        further = takewhile(assets.sounds().__contains__, (f"{name}.{n}" for n in count(2)))
        takes = [name] if name in self._own else [name, *further]
        self._played[name] += 1
        return takes[(self._played[name] - 1) % len(takes)]

    def clip(self, name: str) -> Clip:
        """A family's sound is read when it is first wanted, since there may be a hundred."""
        clip = self._read(self._next_take(name))
        if not self._quiet or name.startswith(assets.MESSAGE):  # A voice would be distorted.
            return clip
        softened = faded(clip.samples, clip.rate, _QUIET_SWELL_SECONDS)
        ceiling = 2 * float(np.std(softened)) + 1e-6
        rounded = _QUIET_GAIN * ceiling * np.tanh(softened / ceiling)
        return Clip(rounded.astype(np.float32), clip.rate)
