import numpy as np
import pytest

from tests.harness import bedrooms
from tests.harness.speech import say, scene
from voice_game.audio.samples import decibels
from voice_game.hearing.enhancement.dereverberation import dereverberate


def word():
    return scene(0.3, say("toothbrush"), 0.5)


def across_a_room(seed):
    chance = np.random.default_rng(1000 + seed)  # Not the rooms that it was trained on.
    return bedrooms.across(word(), bedrooms.echoes(chance), bedrooms.noise(chance), 15)


def ringing(samples):
    """The level of the last 0.4 s, after the word, against the whole."""
    return decibels(samples[-6400:]) - decibels(samples)


def test_what_rings_on_after_a_word_is_taken_out():
    rooms = [dereverberate(across_a_room(seed)) for seed in range(6)]
    assert all(ringing(each.samples) < ringing(each.original) - 6 for each in rooms)
    assert np.median([each.distance for each in rooms]) > 0.4


def test_a_word_said_close_by_is_left_much_as_it_is():
    near = dereverberate(word())
    assert np.corrcoef(near.samples, near.original)[0, 1] > 0.97
    assert near.distance < 0.2


def test_how_loud_it_is_makes_no_difference():
    loud, soft = dereverberate(across_a_room(0)), dereverberate(across_a_room(0) / 20)
    assert np.allclose(loud.samples, 20 * soft.samples, atol=2e-3)


@pytest.mark.parametrize("length", [1, 255, 512, 4000])
def test_silence_of_any_length_stays_silence(length):
    found = dereverberate(np.zeros(length, np.float32))
    assert found.samples.tolist() == [0] * length
    assert 0 <= found.distance <= 1
