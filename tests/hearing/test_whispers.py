import numpy as np
import pytest

from tests.harness import voices
from tests.harness.speech import offer, say, scene, seconds
from tests.harness.whispering import whispered
from voice_game.audio.samples import HEARING_RATE
from voice_game.conversation.vocabulary import Verdict
from voice_game.hearing.clips import until_done
from voice_game.hearing.endpointing.frames import FRAME_SECONDS, split_frames
from voice_game.hearing.endpointing.sentence import SentenceListener
from voice_game.hearing.listener import AnswerListener

A_HINT = 0.15  # Silero gives many a whisper, and many a breath, no more than this.


def whisper(text):
    return whispered(voices.spoken(text).at(HEARING_RATE))


def verdicts(ears, sound):
    listener = AnswerListener(ears, offer("rabbit", "bear", "fox"), await_worker=until_done)
    found = [listener.feed(frame, A_HINT) for frame in split_frames(scene(0.5, sound, 1))]
    assert not listener.began
    return [verdict for verdict in found if verdict]


def test_a_whisper_that_is_not_taken_for_a_voice_still_answers(ears):
    assert verdicts(ears, whisper("rabbit")) == [Verdict("rabbit", "sure")]


def test_a_breath_or_another_word_leaves_the_question_open(ears):
    breath = 0.01 * np.hanning(12_000) * np.random.default_rng(0).standard_normal(12_000)
    assert verdicts(ears, breath) == verdicts(ears, whisper("table")) == []


@pytest.mark.parametrize("pause", [0.3, 2.0])
def test_a_sentence_that_sinks_to_a_whisper_is_heard_to_its_end(pause):
    start = scene(0.5, say("the castle"))
    said = scene(start, *[pause, whispered(say("and everybody was fast asleep"))] * 4)
    listener = SentenceListener()
    for number, frame in enumerate(split_frames(scene(said, 5))):
        is_voiced = 0.5 < number * FRAME_SECONDS < seconds(start)
        if listener.feed(frame, 0.9 if is_voiced else A_HINT):
            break
    assert seconds(said) <= listener.span()[1] < listener.seconds < seconds(said) + 4
