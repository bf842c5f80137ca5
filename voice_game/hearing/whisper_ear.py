"""What the Whisper worker does."""

import ctypes
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.captions import Caption, whisper_caption
from voice_game.hearing.phones.likeness import Sounding, installed_phone_ear
from voice_game.hearing.speech_finder import SpeechFinder
from voice_game.hearing.spotting import Look, LookPlan, Reading
from voice_game.hearing.whisper import Whisper


class WhisperEar(SpeechFinder):
    def __init__(self, folders: Sequence[Path]) -> None:
        self._models = [Whisper(folder) for folder in folders]
        self._phones = installed_phone_ear()
        self._sounded: tuple[Samples, Sounding] | None = None  # Kept for the second look.
        _return_free_memory()

    def ready(self) -> None:
        """Returns once the models are loaded."""

    def prepare(self, vocabulary: Vocabulary) -> None:
        """Work that the answer would otherwise wait for."""
        self._sounded = None
        for model in self._models:
            model.first_biases(vocabulary.language)
        if self._phones:
            self._phones.prepare(vocabulary)

    def look(self, view: LookPlan, samples: Samples, vocabulary: Vocabulary, whole: bool) -> Look:
        model = self._models[min(view.model, len(self._models) - 1)]
        reading = Reading(model, view, samples, vocabulary.language, vocabulary.hints)
        look = reading.look(vocabulary, whole)
        if self._phones is None:
            return look
        if self._sounded is None or not np.array_equal(samples, self._sounded[0]):
            self._sounded = samples, self._phones.sound_out(samples)
        likeness = self._phones.likeness(self._sounded[1], vocabulary, look.heard)
        return replace(look, likeness=likeness)

    def caption(self, speech: Samples, language: str) -> Caption:
        caption = whisper_caption(self._models[-1], speech, language)
        _return_free_memory()
        return caption


def _return_free_memory() -> None:
    """Left alone, glibc keeps the buffers of a long window for good."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
