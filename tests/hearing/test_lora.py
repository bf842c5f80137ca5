import tempfile

import numpy as np
import pytest

from tests.harness import bedrooms
from tests.harness.speech import say, scene
from voice_game.hearing.enhancement.dereverberation import dereverberate
from voice_game.hearing.scorers.whisper.model import Whisper
from voice_game.provision.checksums import is_damaged


@pytest.fixture(scope="module")
def adapted(whisper_models):
    return Whisper(whisper_models[-1])


def rows(whisper, speech):
    return np.asarray(whisper.encode_speech(speech, 10))[0, : len(speech) // 320]


def test_a_far_word_is_encoded_more_like_the_near_one(adapted, whisper_models):
    published, word = Whisper(whisper_models[-1], as_published=True), scene(0.3, say("rabbit"), 0.2)
    chance = np.random.default_rng(1000)  # Not the rooms that it was trained on.
    far = bedrooms.across(word, bedrooms.echoes(chance), bedrooms.noise(chance), 15)
    near, heard = rows(published, word), dereverberate(far).blended
    ours, theirs = (np.abs(rows(each, heard) - near).mean() for each in (adapted, published))
    assert ours < 0.95 * theirs
    assert not is_damaged(whisper_models[-1])


def test_it_is_the_same_with_nowhere_to_write(adapted, whisper_models, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    word = scene(0.3, say("rabbit"), 0.2)
    assert np.array_equal(rows(Whisper(whisper_models[-1]), word), rows(adapted, word))
