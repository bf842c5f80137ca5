import math
from pathlib import Path

import pytest

from voice_game import hearing
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.hearing.decision import Evidence, decide
from voice_game.hearing.scorers.scores import Matches, Odds

VOCABULARY = Vocabulary("en", {"bear": ("bear",), "fox": ("fox",)}, {"stop": ("stop",)})
WORD, SENTENCE = 0, 1
NONE, LIKELY, SURE = Verdict(), Verdict("bear", "likely"), Verdict("bear", "sure")


def odds(distance=0.0, length=WORD, **probabilities):
    """What the answers' probabilities leave over is that of "none of these"."""
    rest = 1 - sum(probabilities.values())
    log_odds = {answer: math.log(each / rest) for answer, each in probabilities.items()}
    return Odds(log_odds, distance=distance, sentence_likeness=length)


def matches(*answers, confidence=1.0):
    return Matches(answers, answers, confidence)


def verdict(scores, **more):
    return decide(Evidence(VOCABULARY, scores, **more)).verdict


@pytest.mark.parametrize(
    ("probability", "length", "distance", "expected"),
    [
        (0.5, WORD, 0, SURE),
        (0.5, WORD, 1, LIKELY),
        (0.8, WORD, 1, SURE),
        (0.8, SENTENCE, 0, SURE),
        (0.8, SENTENCE, 0.5, LIKELY),
        (0.95, SENTENCE, 0.5, SURE),
        (0.99, SENTENCE, 1, SURE),
        (0.05, WORD, 0, NONE),
    ],
)
def test_distance_and_length_each_need_more_evidence(probability, length, distance, expected):
    assert verdict(odds(distance, length, bear=probability)) == expected


@pytest.mark.parametrize(("rival", "expected"), [(0.1, SURE), (0.25, LIKELY)])
def test_a_close_rival_makes_the_game_ask(rival, expected):
    assert verdict(odds(bear=0.7, fox=rival)) == expected


def test_a_command_needs_more_evidence_than_an_option():
    assert [verdict(odds(stop=each)).certainty for each in (0.5, 0.95)] == ["none", "sure"]


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        (matches("bear"), SURE),
        (matches("bear", confidence=0.6), LIKELY),
        (matches("bear", confidence=0.3), NONE),
        (matches("fox", "bear"), LIKELY),
        (matches(), NONE),
    ],
)
def test_vosk_alone_goes_by_its_confidence(scores, expected):
    assert verdict(scores) == expected


@pytest.mark.parametrize(
    ("whisper", "expected"),
    [
        (odds(bear=0.05), LIKELY),
        (odds(bear=0.01), NONE),
        (odds(bear=0.2), LIKELY),
        (odds(fox=0.05), NONE),
        (odds(fox=0.5), Verdict("fox", "sure")),
    ],
)
def test_vosk_only_ever_seconds_a_weak_answer(whisper, expected):
    assert verdict(whisper, seconding=(matches("bear"),)) == expected


@pytest.mark.parametrize(
    ("scores", "similarities", "answer"),
    [
        (None, {"bear": 0.5}, "bear"),
        (None, {"bear": 0.4}, None),
        (None, {"bear": 0.5, "fox": 0.49}, None),
        (None, {"stop": 0.5}, None),
        (odds(fox=0.5), {"bear": 0.5}, "bear"),
        (odds(fox=0.99), {"bear": 0.5}, "fox"),
        (odds(fox=0.99), {"bear": 0.7}, "bear"),
    ],
)
def test_a_childs_own_word_must_be_alike_and_stand_alone(scores, similarities, answer):
    expected = Verdict(answer, "sure") if answer else NONE
    assert verdict(scores, own_word_similarities=similarities) == expected


@pytest.mark.parametrize(("probability", "expected"), [(0.7, LIKELY), (0.85, SURE)])
def test_a_second_hearing_needs_more_evidence(probability, expected):
    first, second = odds(0.5, bear=0.2), odds(0.5, bear=probability)
    assert verdict(first, second_hearing=second, voiced_seconds=0.5) == expected


@pytest.mark.parametrize(
    ("probability", "circumstances", "expected"),
    [
        (0.9, {"voiced_seconds": 0.064}, NONE),
        (0.99, {"voiced_seconds": 0.064}, SURE),
        (0.9, {"voiced_seconds": 0.096}, SURE),
        (0.99, {"was_cut_off": True}, LIKELY),
        (0.2, {"any_voice": True}, NONE),
        (0.9, {"any_voice": True}, SURE),
    ],
)
def test_the_circumstances_can_weaken_a_verdict(probability, circumstances, expected):
    assert verdict(odds(bear=probability), **circumstances) == expected


def test_only_a_miss_from_afar_calls_the_child_closer():
    heard = [odds(1, bear=0.05), odds(0, bear=0.05), odds(1, bear=0.2)]
    assert [verdict(scores).far for scores in heard] == [True, False, False]


def test_no_other_file_of_hearing_makes_a_verdict():
    files = Path(hearing.__file__).parent.rglob("*.py")
    assert [f.name for f in files if "Verdict(" in f.read_text("utf-8")] == ["decision.py"]
