import math

import pytest

from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing import decision
from voice_game.hearing.pitch import Pitch
from voice_game.hearing.spotting import Evidence, Look

WORD, SENTENCE = 0.9, 3.0


def certainty(monkeypatch, chances, seconds, distance, reheard=False):
    """`chances` are those of the answers; what is left is that of "none of these"."""
    odds = {
        answer: math.log(each / (1 - sum(chances.values()))) for answer, each in chances.items()
    }
    monkeypatch.setattr(decision, "log_odds", lambda looks, answer, weights: odds[answer])
    evidence = dict.fromkeys(chances, Evidence())
    look = Look((), frozenset(), seconds, Pitch(), evidence, distance=distance, reheard=reheard)
    vocabulary = Vocabulary("en", {answer: (answer,) for answer in chances})
    return decision.decide([look], vocabulary).verdict.certainty


@pytest.mark.parametrize(
    ("chance", "seconds", "distance", "expected"),
    [
        (0.5, WORD, 0, "sure"),
        (0.5, WORD, 1, "likely"),
        (0.8, WORD, 1, "sure"),
        (0.8, SENTENCE, 0, "sure"),
        (0.8, SENTENCE, 0.5, "likely"),
        (0.95, SENTENCE, 0.5, "sure"),
        (0.99, SENTENCE, 1, "sure"),
        (0.05, WORD, 0, "none"),
    ],
)
def test_distance_and_length_each_need_more_evidence(
    monkeypatch, chance, seconds, distance, expected
):
    assert certainty(monkeypatch, {"red": chance}, seconds, distance) == expected


@pytest.mark.parametrize(("rival", "expected"), [(0.1, "sure"), (0.25, "likely")])
def test_a_close_rival_makes_the_game_ask(monkeypatch, rival, expected):
    assert certainty(monkeypatch, {"chat": 0.7, "chien": rival}, WORD, 0) == expected


@pytest.mark.parametrize(("chance", "expected"), [(0.7, "likely"), (0.85, "sure")])
def test_a_second_hearing_needs_more_evidence(monkeypatch, chance, expected):
    assert certainty(monkeypatch, {"red": chance}, WORD, 0.5, reheard=True) == expected
