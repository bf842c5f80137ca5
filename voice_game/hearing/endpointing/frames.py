"""Hearing counts time in frames, so a sound is heard alike on a real and a simulated clock."""

from collections.abc import Iterator

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Samples

FRAME = 512  # Silero takes this many samples at a time.
FRAME_SECONDS = FRAME / HEARING_RATE


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


def split_frames(samples: Samples) -> Iterator[Samples]:
    """The last frame is filled with silence."""
    yield from np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME)
