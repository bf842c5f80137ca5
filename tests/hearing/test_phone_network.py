import itertools
import math
from unittest.mock import patch

import numpy as np
import pytest

from tests.harness import bedrooms
from tests.harness.speech import offer, say, scene
from voice_game.hearing.recogniser import ChildUtterance
from voice_game.hearing.scorers.phones.network import log_chances_of, network_scores
from voice_game.hearing.scorers.phones.pronouncing import PHONES
from voice_game.hearing.scorers.whisper.recogniser import WhisperRecogniser

COLUMNS = (*PHONES, "-")


def certainly(steps):
    return np.eye(len(COLUMNS), dtype=np.float32)[[COLUMNS.index(step) for step in steps.split()]]


def phone_scores(recogniser, sound, vocabulary):
    passes = recogniser.passes(ChildUtterance(0, sound, vocabulary), thorough=True)
    return [each.phones for each in passes]


@pytest.fixture(scope="module")
def without_pocketsphinx(whisper_models):
    with patch("voice_game.hearing.scorers.phones.scorer.installed_models", lambda: None):
        return WhisperRecogniser(whisper_models)


def test_a_sayings_chance_is_the_sum_over_every_way_of_timing_it():
    used, steps = ("N", "ON", "-"), 5
    chances = np.zeros((steps, len(COLUMNS)), np.float32)
    chances[:, list(map(COLUMNS.index, used))] = np.random.default_rng(0).dirichlet([1] * 3, steps)
    sayings = [("N", "ON"), ("N",), ("N", "N"), ("ON", "N", "ON")]
    totals = dict.fromkeys(sayings, 0.0)
    for timing in itertools.product(used, repeat=steps):
        said = tuple(phone for phone, _ in itertools.groupby(timing) if phone != "-")
        if said in totals:
            totals[said] += math.prod(chances[at, COLUMNS.index(p)] for at, p in enumerate(timing))
    found = log_chances_of(sayings, chances, left_over=50)
    assert np.exp(found) == pytest.approx(list(totals.values()), rel=1e-3)


def test_other_speech_counts_against_a_saying_only_as_much_as_is_asked():
    chances, sayings = certainly("- SH AA - T AO -"), [("SH", "AA"), ("SH", "Y", "IN")]
    chat, chien = log_chances_of(sayings, chances, left_over=0)
    assert chat == pytest.approx(0, abs=0.01)
    assert chien < -20
    assert log_chances_of(sayings, chances, left_over=3)[0] == pytest.approx(-6, abs=0.01)


@pytest.mark.parametrize("rows", [0, 1, 2, 500])
def test_any_length_gets_finite_scores(rows):
    encoded = np.zeros((rows, 512), np.float32)
    found = network_scores(encoded, {"no": [(("N", "OW"),) * 30]})
    assert np.isfinite([found.phones_said, found.inside["no"], found.alone["no"]]).all()
    assert network_scores(encoded, {}).alone == {}


@pytest.mark.parametrize(
    ("language", "words"), [("fr", ("oui", "non", "chat", "chien")), ("en", ("fox", "mouse"))]
)
def test_it_tells_short_words_apart_across_a_room_without_pocketsphinx(
    without_pocketsphinx, language, words
):
    vocabulary, chance = offer(*words, language=language), np.random.default_rng(1000)
    for word in words:
        dry = scene(0.3, say(word, language), 0.2)
        far = bedrooms.across(dry, bedrooms.echoes(chance), bedrooms.noise(chance), 20)
        quick, thorough = phone_scores(without_pocketsphinx, far, vocabulary)
        assert quick.network is thorough.alignment is None
        assert max(words, key=thorough.network.alone.get) == word


def test_it_does_not_read_an_encoder_that_lacks_our_lora(whisper_models):
    tiny_alone = WhisperRecogniser(whisper_models[:1])
    passes = phone_scores(tiny_alone, scene(0.3, say("fox"), 0.1), offer("fox"))
    assert [each.network for each in passes] == [None, None]
