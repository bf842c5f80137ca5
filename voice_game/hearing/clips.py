"""Hears a finished recording as a question in the game would have heard it."""

from collections.abc import Iterator
from concurrent.futures import Future, wait
from functools import cache, partial
from typing import Any

import numpy as np

from voice_game.audio.conditioning import without_offset
from voice_game.audio.samples import Samples
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.hearing.decision import Evidence, decide
from voice_game.hearing.ears import Ears
from voice_game.hearing.endpointing.frames import FRAME, split_frames
from voice_game.hearing.endpointing.vad import VoiceDetector
from voice_game.hearing.listener import AnswerListener
from voice_game.hearing.scorers.own_words import Examples

_detector = cache(VoiceDetector)


def until_done(result: Future[Any]) -> None:
    """A recording's time can stand still while a worker is awaited."""
    wait([result])


def hear_clip(
    ears: Ears, vocabulary: Vocabulary, samples: Samples, examples: Examples | None = None
) -> Verdict:
    """The first answer in a recording."""
    for verdict, _ in turns_in(ears, vocabulary, samples, examples):
        if verdict.answer is not None:
            return verdict
    return decide(Evidence(vocabulary)).verdict


def turns_in(
    ears: Ears, vocabulary: Vocabulary, samples: Samples, examples: Examples | None = None
) -> Iterator[tuple[Verdict, Samples]]:
    """The verdict on each thing said in a recording, and its speech."""
    detector = _detector()
    detector.reset()
    listen = partial(AnswerListener, ears, vocabulary, examples=examples, await_worker=until_done)
    listener = listen()
    for frame in split_frames(np.pad(without_offset(samples), (0, 16 * FRAME))):
        if (verdict := listener.feed(frame, detector.probability(frame))) is not None:
            yield verdict, listener.speech()
            listener = listen()
    while listener.began:
        if (verdict := listener.feed(np.zeros(FRAME, np.float32), 0)) is not None:
            yield verdict, listener.speech()
            return
