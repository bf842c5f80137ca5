"""Finds the speech in a finished recording."""

from functools import cache

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.hearing.voice import FRAME, VoiceDetector, frames_in
from voice_game.hearing.voicing import find_voice

_MARGIN = frames_in(0.25)
_LEAST_VOICE = frames_in(0.15)
# Brief, so that a caption needs little memory and an answer never waits long behind one.
_LONGEST_PART = frames_in(10) * FRAME

_detector = cache(VoiceDetector)


def find_speech(samples: Samples) -> list[Samples]:
    """The speech alone, cut at pauses into parts. Whisper invents words for anything else."""
    voicing = find_voice(samples, _detector())
    if voicing.voiced < _LEAST_VOICE:
        return []
    parts: list[Samples] = []
    for first, last in voicing.stretches(_MARGIN, _MARGIN):
        stretch = samples[first * FRAME : last * FRAME]
        if parts and len(parts[-1]) + len(stretch) <= _LONGEST_PART:
            parts[-1] = np.concatenate([parts[-1], stretch])
        else:
            parts += np.array_split(stretch, -(-len(stretch) // _LONGEST_PART))
    return parts
