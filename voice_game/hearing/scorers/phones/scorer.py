"""Runs both ways of scoring phones, and does without pocketsphinx's if that cannot be used."""

import logging
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from voice_game.audio.samples import Samples
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.scorers.phones.acoustic_model import UnknownLayout
from voice_game.hearing.scorers.phones.alignment import Aligner, AlignmentScores, FrameScores
from voice_game.hearing.scorers.phones.network import NetworkScores, network_scores
from voice_game.hearing.scorers.phones.pronouncing import (
    DICTIONARY_FILE,
    Dictionary,
    Pronouncer,
    installed_models,
    joined,
)
from voice_game.hearing.wording import WordList, phrases_of, places
from voice_game.log import described
from voice_game.messages import Message

_REINSTALL = Message("hearing.reinstall")


@dataclass(frozen=True)
class PhoneScores:
    is_english: bool
    lengths: dict[str, int]  # Each answer whose phones are known has this many, in its first form.
    alignment: AlignmentScores | None = None
    network: NetworkScores | None = None


class PhoneScorer:
    def __init__(self) -> None:
        self._aligner: Aligner | None = None
        self._why_no_aligner = Message("hearing.no_pocketsphinx")
        dictionary = None
        if folder := installed_models():
            with self._without_aligner_at_a_fault():
                dictionary = Dictionary(folder / DICTIONARY_FILE)
                self._aligner = Aligner(folder)
        self._pronouncer = Pronouncer(dictionary)
        # Both passes over an utterance share the scores of its frames.
        self._latest: tuple[Samples, Future[FrameScores]] | None = None
        self._beside_whisper = ThreadPoolExecutor(1, "phones")

    def degraded(self) -> list[Message]:
        if self._aligner:
            return []
        cause = self._why_no_aligner
        return [Message("hearing.matcher_off", cause=cause)]

    def prepare(self, vocabulary: Vocabulary) -> None:
        self._latest = None
        pronunciations = self._pronouncer.of_answers(vocabulary)
        if self._aligner:
            with self._without_aligner_at_a_fault():
                self._aligner.prepare(pronunciations)

    def begin(self, samples: Samples) -> None:
        """Scoring the frames needs nothing from Whisper, so another core can do it meanwhile."""
        if self._aligner:
            self._frames(self._aligner, samples)

    def score(
        self,
        samples: Samples,
        vocabulary: Vocabulary,
        transcript: WordList = (),
        encoder_rows: Samples | None = None,
    ) -> PhoneScores:
        """`transcript` is Whisper's. The network reads `encoder_rows`, so runs only with them."""
        pronunciations = self._pronouncer.of_answers(vocabulary)
        alignment = None
        if self._aligner:
            rivals = self._pronouncer.of_text(" ".join(transcript), vocabulary)
            written = {p.answer for p in phrases_of(vocabulary) if places(p.words, transcript)}
            with self._without_aligner_at_a_fault():
                frames = self._frames(self._aligner, samples).result()
                alignment = self._aligner.align(frames, pronunciations, rivals, written)
        network = None if encoder_rows is None else network_scores(encoder_rows, pronunciations)
        lengths = {answer: len(joined(ways[0])) for answer, ways in pronunciations.items()}
        return PhoneScores(vocabulary.language == "en", lengths, alignment, network)

    def _frames(self, aligner: Aligner, samples: Samples) -> Future[FrameScores]:
        if self._latest is None or self._latest[0] is not samples:
            self._latest = samples, self._beside_whisper.submit(aligner.score_frames, samples)
        return self._latest[1]

    @contextmanager
    def _without_aligner_at_a_fault(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Whatever went wrong there, the other scorers can carry on.
            logging.getLogger(__name__).warning("Phone alignment failed: %s", described(error))
            cause = error if isinstance(error, UnknownLayout) else type(error).__name__
            self._aligner = None
            self._why_no_aligner = Message(
                "hearing.pocketsphinx_unusable", cause=cause, reinstall=_REINSTALL
            )
