"""What the Whisper worker does."""

import ctypes
import sys
from collections.abc import Sequence
from pathlib import Path

from voice_game.audio.samples import Samples
from voice_game.hearing.captions import Caption, whisper_caption
from voice_game.hearing.speech_finder import SpeechFinder
from voice_game.hearing.spotting import Look, Reading, View
from voice_game.hearing.whisper import Whisper
from voice_game.talk.vocabulary import Vocabulary


class WhisperEar(SpeechFinder):
    def __init__(self, folders: Sequence[Path]) -> None:
        self._models = [Whisper(folder) for folder in folders]
        _return_free_memory()

    def ready(self) -> None:
        """Returns once the models are loaded."""

    def prepare(self, language: str) -> None:
        """Work that the first answer in a language would otherwise wait for."""
        for model in self._models:
            model.first_leanings(language)

    def look(self, view: View, samples: Samples, vocabulary: Vocabulary, whole: bool) -> Look:
        model = self._models[min(view.model, len(self._models) - 1)]
        reading = Reading(model, view, samples, vocabulary.language, vocabulary.hints)
        return reading.look(vocabulary, whole)

    def caption(self, speech: Samples, language: str) -> Caption:
        caption = whisper_caption(self._models[-1], speech, language)
        _return_free_memory()
        return caption


def _return_free_memory() -> None:
    """Left alone, glibc keeps the buffers of a long window for good."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
