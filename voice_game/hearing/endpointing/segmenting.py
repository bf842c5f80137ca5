"""Finds the speech in a finished recording."""

from functools import cache

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.hearing.endpointing.frames import FRAME, frames_in
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.endpointing.vad import VoiceDetector
from voice_game.hearing.endpointing.voicing import find_voice

_detector = cache(VoiceDetector)


def find_speech(samples: Samples) -> list[Samples]:
    """Only speech is kept, cut at its pauses, since Whisper invents words for anything else."""
    voicing = find_voice(samples, _detector())
    if voicing.voiced < frames_in(ENDPOINTING.least_recorded_voice_seconds):
        return []
    margin = ENDPOINTING.segment_margin_seconds
    longest = frames_in(ENDPOINTING.longest_segment_seconds) * FRAME
    segments: list[Samples] = []
    for first, last in voicing.stretches(margin, margin):
        stretch = samples[first * FRAME : last * FRAME]
        if segments and len(segments[-1]) + len(stretch) <= longest:
            segments[-1] = np.concatenate([segments[-1], stretch])
        else:
            segments += np.array_split(stretch, -(-len(stretch) // longest))
    return segments
