"""Whisper with the phone scorers beside it. It makes a quick pass, and if asked a thorough one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.enhancement.dereverberation import Dereverberated, dereverberate
from voice_game.hearing.recogniser import Caption, ChildUtterance, Recogniser
from voice_game.hearing.scorers.fusion import PassScores, fuse
from voice_game.hearing.scorers.own_words import example_of
from voice_game.hearing.scorers.phones.scorer import PhoneScorer
from voice_game.hearing.scorers.scores import Odds
from voice_game.hearing.scorers.whisper.convert import convert
from voice_game.hearing.scorers.whisper.language_list import add_language_list, needs_language_list
from voice_game.hearing.scorers.whisper.lora import merge, needs_merging
from voice_game.hearing.scorers.whisper.model import SHORT_WINDOW_SECONDS, Whisper
from voice_game.hearing.scorers.whisper.spotting import QUICK_PASS, THOROUGH_PASS, Spotter
from voice_game.hearing.sentences.caption_models import CaptionModels, is_for_english
from voice_game.hearing.sentences.captions import whisper_caption
from voice_game.hearing.sentences.mixed_languages import is_mixed
from voice_game.messages import Message
from voice_game.worker.engine import EngineSetup
from voice_game.worker.memory import return_free_memory


@dataclass(frozen=True)
class _QuickPass:
    utterance: ChildUtterance
    sound: Dereverberated
    scores: PassScores

    def was_over(self, utterance: ChildUtterance) -> bool:
        same_turn = utterance.turn == self.utterance.turn
        return same_turn and np.array_equal(utterance.speech, self.utterance.speech)


class WhisperRecogniser(Recogniser):
    title = Message("hearing.whisper")
    libraries = ("ctranslate2", "tokenizers")

    def __init__(self, folders: Sequence[Path]) -> None:
        """`folders` holds models, smallest first. If there is only one, it makes both passes."""
        self._caption_models = CaptionModels(folders)
        folders = ([each for each in folders if not is_for_english(each)] or folders)[:2]
        self._unmerged = list(filter(needs_merging, folders))
        self._models = [Whisper(each, as_published=each in self._unmerged) for each in folders]
        for model in self._models:
            model.warm_up()
        self._phones = PhoneScorer()
        self._latest: _QuickPass | None = None

    @classmethod
    def load(cls, setup: EngineSetup) -> Self:
        return cls(setup.folders)

    @staticmethod
    def unpack(downloaded: Path, model: Path) -> None:
        convert(downloaded, model)

    @staticmethod
    def needs_building(model: Path) -> bool:
        return needs_merging(model) or needs_language_list(model)

    @staticmethod
    def build(model: Path) -> None:
        if needs_merging(model):
            merge(model)
        if needs_language_list(model):
            add_language_list(model)

    def degraded(self) -> list[Message]:
        notices = [Message("hearing.not_merged", folder=folder) for folder in self._unmerged]
        return [*notices, *self._caption_models.notices, *self._phones.degraded()]

    def prepare(self, vocabulary: Vocabulary) -> None:
        self._latest = None
        self._caption_models.rest()
        for model in self._models:
            model.wake()
            model.first_biases(vocabulary.language)
        self._phones.prepare(vocabulary)

    def score(self, utterance: ChildUtterance, *, thorough: bool) -> Odds:
        return fuse(self.passes(utterance, thorough=thorough))

    def passes(self, utterance: ChildUtterance, *, thorough: bool) -> list[PassScores]:
        """A thorough pass builds on the quick one, which is made again if it is no longer here."""
        quick = self._latest
        if not (thorough and quick and quick.was_over(utterance)):
            sound = dereverberate(utterance.speech)
            quick = _QuickPass(utterance, sound, self._pass(utterance, sound, thorough=False))
            self._latest = quick
        if not thorough:
            return [quick.scores]
        return [quick.scores, self._pass(utterance, quick.sound, thorough=True)]

    def caption(self, speech: Samples, language: str) -> Caption:
        # The models for answers and for captions take turns in memory.
        for model in self._models[1:]:
            model.rest()
        caption = whisper_caption(self._caption_models.best_for(language), speech, language)
        if caption.sure and is_mixed(self._models[0], speech, language):
            caption = replace(caption, sure=False)
        return_free_memory()
        return caption

    def example(self, speech: Samples) -> bytes:
        if len(speech) > SHORT_WINDOW_SECONDS * HEARING_RATE:
            return b""
        return example_of(speech, self._models[0].centred_rows(speech))

    def _pass(
        self, utterance: ChildUtterance, sound: Dereverberated, *, thorough: bool
    ) -> PassScores:
        self._caption_models.rest()
        model = self._models[-1] if thorough else self._models[0]
        plan, vocabulary = THOROUGH_PASS if thorough else QUICK_PASS, utterance.vocabulary
        self._phones.begin(sound.samples)
        spotter = Spotter(model, plan, sound, vocabulary.language, vocabulary.hints)
        spotted = spotter.spot(vocabulary, utterance.whole)
        rows = spotter.encoder_rows if thorough and model.has_lora else None
        phones = self._phones.score(sound.samples, vocabulary, spotted.transcript, rows)
        # The wider margins of a second hearing do not make a word a sentence.
        seconds = len(utterance.speech) / HEARING_RATE - utterance.added_seconds
        return PassScores(spotted, phones, seconds, sound.pitch, sound.distance)
