import itertools
import math

import numpy as np
import pytest

from tests.harness import bedrooms
from tests.harness.speech import offer, say, scene
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.hearing.decision import decide
from voice_game.hearing.phones.likeness import Fit, Likeness
from voice_game.hearing.phones.network import PhonesRead, log_chances_of, read_phones
from voice_game.hearing.phones.pronouncing import PHONES
from voice_game.hearing.pitch import Pitch
from voice_game.hearing.recogniser import SpokenAnswer
from voice_game.hearing.spotting import Look
from voice_game.hearing.whisper_recogniser import WhisperRecogniser

COLUMNS = (*PHONES, "-")


def certainly(steps):
    return np.eye(len(COLUMNS), dtype=np.float32)[[COLUMNS.index(step) for step in steps.split()]]


def both_looks(recogniser, sound, vocabulary, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "voice_game.hearing.whisper_recogniser.decide",
        lambda looks, vocabulary: seen.append(looks) or decide(looks, vocabulary),
    )
    answer = SpokenAnswer(0, sound, vocabulary)
    recogniser.consider(answer, recogniser.consider(answer, None).progress)
    return seen[-1]


@pytest.fixture(scope="module")
def recogniser(whisper_models):
    found = WhisperRecogniser(whisper_models)
    return pytest.skip("pocketsphinx has no build here") if found.degraded() else found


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
    read = read_phones(np.zeros((rows, 512), np.float32), [("no", ("N", "OW") * 30)])
    assert np.isfinite([read.count, read.inside["no"], read.alone["no"]]).all()
    assert read_phones(np.zeros((rows, 512), np.float32), []).alone == {}


def test_it_alone_tells_short_french_words_apart_across_a_room(recogniser, monkeypatch):
    words, chance = ("oui", "non", "chat", "chien"), np.random.default_rng(1000)
    for word in words:
        dry = scene(0.3, say(word, "fr"), 0.2)
        far = bedrooms.across(dry, bedrooms.echoes(chance), bedrooms.noise(chance), 20)
        first, second = both_looks(recogniser, far, offer(*words, language="fr"), monkeypatch)
        assert first.likeness.read is None
        assert max(words, key=second.likeness.read.alone.get) == word


def test_an_untuned_encoder_is_not_read(whisper_models, monkeypatch):
    tiny_alone = WhisperRecogniser(whisper_models[:1])
    looks = both_looks(tiny_alone, scene(0.3, say("fox"), 0.1), offer("fox"), monkeypatch)
    assert [look.likeness and look.likeness.read for look in looks] == [None, None]


@pytest.mark.parametrize(("alone", "expected"), [(-0.2, "hibou"), (-9.0, None)])
def test_without_whispers_evidence_a_word_counts_only_if_little_else_was_said(alone, expected):
    read = PhonesRead(3, {"hibou": -0.1}, {"hibou": alone})
    likeness = Likeness("rules", 7, {"hibou": Fit(5, 0, 3)}, read)
    look = Look(("y", "go"), frozenset(), 0.9, Pitch(200, 0.8), {}, likeness)
    verdict = decide([look, look], Vocabulary("fr", {"hibou": ("hibou",)})).verdict
    assert verdict == (Verdict(expected, "sure") if expected else Verdict())
