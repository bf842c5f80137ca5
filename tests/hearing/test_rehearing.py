from concurrent.futures import Future

import numpy as np
import pytest

from tests.harness import bedrooms
from tests.harness.speech import offer, say, scene, seconds
from voice_game.audio.samples import HEARING_RATE
from voice_game.conversation.vocabulary import Verdict
from voice_game.hearing.clips import until_done
from voice_game.hearing.decision import Evidence
from voice_game.hearing.endpointing.frames import FRAME, FRAME_SECONDS, frames_in, split_frames
from voice_game.hearing.listener import AnswerListener
from voice_game.hearing.scorers.scores import Odds

THINGS = offer("castle", "butterfly", "star")
UNSURE, SURE = Odds({"star": -1.0}, distance=0.5), Odds({"castle": 2.0}, distance=0.5)


def finished(result):
    future = Future()
    future.set_result(result)
    return future


class ScriptedEars:
    def __init__(self, first, second):
        self.first, self.second, self.reheard = first, second, []

    def new_turn(self, vocabulary):
        return 1

    def stream(self, *_):
        return None

    def gather(self, *_, **__):
        return finished(Evidence(THINGS, self.first))

    def hear_again(self, utterance):
        self.reheard.append(utterance)
        return self.second


def hear(ears, *spans, **settings):
    """`spans` are seconds of silence and of voice, by turns. Gives the last silence too."""
    listener = AnswerListener(ears, THINGS, **settings)
    for voiced in (at % 2 for at, span in enumerate(spans) for _ in range(frames_in(span))):
        if verdict := listener.feed(np.zeros(FRAME, np.float32), voiced):
            return verdict, listener.pause * FRAME_SECONDS
    return None, None


@pytest.mark.parametrize("before", [0, 0.2, 30])
def test_an_unsure_far_word_is_heard_once_more_with_wider_margins(before):
    ears = ScriptedEars(UNSURE, finished(SURE))
    assert hear(ears, before, 0.4, 2) == (Verdict("castle", "sure"), pytest.approx(0.38, abs=0.02))
    (answer,) = ears.reheard
    assert len(answer.speech) / HEARING_RATE == pytest.approx(min(before, 0.5) + 0.78, abs=0.04)
    assert answer.added_seconds == pytest.approx(0.5 if before > 0.5 else 0.28, abs=0.03)


def test_a_second_hearing_that_is_not_sure_changes_nothing():
    ears = ScriptedEars(UNSURE, finished(Odds({"castle": 0.5}, distance=0.5)))
    assert hear(ears, 1, 0.4, 2) == (Verdict("star", "likely"), pytest.approx(0.7, abs=0.02))
    assert len(ears.reheard) == 1


@pytest.mark.parametrize(
    ("first", "voice", "settings"),
    [
        (SURE, 0.4, {}),
        (Odds(UNSURE.log_odds), 0.4, {}),
        (UNSURE, 3, {}),
        (UNSURE, 0.4, {"any_voice": True}),
    ],
    ids=["sure", "close by", "a sentence", "a draw"],
)
def test_other_answers_are_heard_once(first, voice, settings):
    ears = ScriptedEars(first, finished(SURE))
    assert hear(ears, 1, voice, 2, **settings)[0] is not None
    assert ears.reheard == []


def test_it_is_dropped_when_the_child_goes_on():
    ears = ScriptedEars(UNSURE, Future())
    assert hear(ears, 1, 0.4, 0.5, 0.3) == (None, None)
    assert ears.second.cancelled()


def test_one_that_never_ends_does_not_trap_the_question():
    assert hear(ScriptedEars(UNSURE, Future()), 1, 0.4, 30)[0] == Verdict()


def test_a_far_word_whose_end_the_detector_lost_is_understood(ears, monkeypatch):
    chance, word = np.random.default_rng(1000), say("butterfly")
    far = bedrooms.across(scene(1, word, 3), bedrooms.echoes(chance), bedrooms.noise(chance), 20)
    voiced = range(frames_in(1), frames_in(1 + 0.4 * seconds(word)))

    def verdict():
        listener = AnswerListener(ears, THINGS, await_worker=until_done)
        found = (listener.feed(frame, at in voiced) for at, frame in enumerate(split_frames(far)))
        return next(filter(None, found))

    assert verdict() == Verdict("butterfly", "sure")
    monkeypatch.setattr(ears, "hear_again", lambda _: finished(None))
    assert verdict().certainty != "sure"
