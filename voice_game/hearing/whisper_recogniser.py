"""Whisper, with phone matching beside it. It looks at an answer twice, the first time quickly."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self, cast

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.captions import whisper_caption
from voice_game.hearing.clearing import Cleared, cleared
from voice_game.hearing.decision import LOOK_PLANS, decide
from voice_game.hearing.examples import outline_of
from voice_game.hearing.phones.acoustic_model import UnknownLayout
from voice_game.hearing.phones.likeness import PhoneEar, Sounding, installed_phone_ear
from voice_game.hearing.recogniser import Caption, Opinion, Recogniser, SpokenAnswer
from voice_game.hearing.spotting import Look, LookPlan, Reading
from voice_game.hearing.whisper import SHORT_WINDOW_SECONDS, Whisper
from voice_game.hearing.whisper_convert import convert
from voice_game.log import described
from voice_game.worker.engine import EngineSetup
from voice_game.worker.memory import return_free_memory

_REINSTALL = "deleting the .venv folder and running scripts/play.py installs it again"


class WhisperRecogniser(Recogniser):
    title = "Whisper recogniser"
    libraries = ("ctranslate2", "tokenizers")

    def __init__(self, folders: Sequence[Path]) -> None:
        """`folders` holds models, smallest first."""
        self._models = [Whisper(folder) for folder in folders]
        self._phones: PhoneEar | None = None
        self._why_no_phones = "pocketsphinx is not installed here"
        with self._phones_off_at_a_fault():
            self._phones = installed_phone_ear()
        # Both are kept for the second look.
        self._sound: Cleared | None = None
        self._sounding: Sounding | None = None

    @classmethod
    def load(cls, setup: EngineSetup) -> Self:
        return cls(setup.folders)

    @staticmethod
    def unpack(downloaded: Path, model: Path) -> None:
        convert(downloaded, model)

    def degraded(self) -> list[str]:
        if self._phones:
            return []
        return [f"Phone matching is off, so a few more answers are missed: {self._why_no_phones}."]

    def prepare(self, vocabulary: Vocabulary) -> None:
        self._sound = self._sounding = None
        for model in self._models:
            model.first_biases(vocabulary.language)
        if self._phones:
            with self._phones_off_at_a_fault():
                self._phones.prepare(vocabulary)

    def consider(self, answer: SpokenAnswer, progress: object) -> Opinion:
        earlier = cast(list[Look], progress or [])
        looks = [*earlier, self._look(LOOK_PLANS[len(earlier)], answer)]
        opinion = decide(looks, answer.vocabulary)
        return replace(opinion, progress=looks if len(looks) < len(LOOK_PLANS) else None)

    def caption(self, speech: Samples, language: str) -> Caption:
        caption = whisper_caption(self._models[-1], speech, language)
        return_free_memory()
        return caption

    def outline(self, speech: Samples) -> bytes:
        if len(speech) > SHORT_WINDOW_SECONDS * HEARING_RATE:
            return b""
        return outline_of(speech, self._models[0].particulars(speech))

    def _look(self, plan: LookPlan, answer: SpokenAnswer) -> Look:
        samples, vocabulary = answer.speech, answer.vocabulary
        model = self._models[min(plan.model, len(self._models) - 1)]
        if self._sound is None or not np.array_equal(samples, self._sound.original):
            self._sound, self._sounding = cleared(samples), None
        reading = Reading(model, plan, self._sound, vocabulary.language, vocabulary.hints)
        look = reading.look(vocabulary, answer.whole)
        if answer.added_seconds:  # Wider margins do not make a word a sentence.
            look = replace(look, seconds=look.seconds - answer.added_seconds, reheard=True)
        if self._phones:
            with self._phones_off_at_a_fault():
                self._sounding = self._sounding or self._phones.sound_out(self._sound.samples)
                likeness = self._phones.likeness(
                    self._sounding, vocabulary, look.heard, reading.tuned_rows
                )
                look = replace(look, likeness=likeness)
        return look

    @contextmanager
    def _phones_off_at_a_fault(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Whatever went wrong there, Whisper can answer alone.
            logging.getLogger(__name__).warning("Phone matching failed: %s", described(error))
            cause = error if isinstance(error, UnknownLayout) else type(error).__name__
            self._phones = None
            self._why_no_phones = f"pocketsphinx's model cannot be used ({cause}); {_REINSTALL}"
