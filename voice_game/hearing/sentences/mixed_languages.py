"""Notices a second language in a sentence, which Whisper would leave out with no sign of doubt."""

import math

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.hearing.scorers.whisper.model import Whisper

_LANGUAGES = ("en", "fr")
_PIECE, _LONGEST_STEP = round(1.6 * HEARING_RATE), round(1.2 * HEARING_RATE)


def is_mixed(whisper: Whisper, speech: Samples, language: str) -> bool:
    """Whether English or French is likelier than `language`, in any short piece of the speech."""
    last = max(0, len(speech) - _PIECE)
    starts = np.linspace(0, last, 1 + math.ceil(last / _LONGEST_STEP)).astype(int)
    pieces = (whisper.language_chances(speech[at : at + _PIECE]) for at in starts)
    return any(
        chances.get(other, 0) > chances.get(language, 0)
        for chances in pieces
        for other in _LANGUAGES
    )
