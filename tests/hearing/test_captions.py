import numpy as np
import pytest

from tests.harness import voices
from tests.harness.speech import (
    RECORDINGS,
    load,
    needs_recordings,
    scene,
    vacuum_cleaner,
    wording,
)
from voice_game.audio.samples import HEARING_RATE
from voice_game.errors import GameError
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.sentences.captions import join_captions
from voice_game.hearing.wording import words_of

HINTS = wording("en")["hearing"]
SENTENCE = "My little dog went to the park"


@pytest.fixture(scope="module")
def sentence():
    """In Piper's voice: the adapted model writes espeak-ng's down poorly."""
    return scene(0.5, voices.spoken(SENTENCE).at(HEARING_RATE), 0.5)


def caption(ears, samples, hints=HINTS):
    return ears.caption(samples, "en", hints).result(120)


def test_a_sentence_is_written_down(ears, sentence):
    assert words_of(caption(ears, sentence).text) == words_of(SENTENCE)


@pytest.mark.full
def test_both_ends_of_two_minutes_are_written_down(ears):
    first, last = (voices.spoken(each).at(HEARING_RATE) for each in (SENTENCE, "It was morning"))
    words = words_of(caption(ears, scene(first, 114, last)).text)
    assert {"dog", "morning"} <= set(words)


def test_nothing_is_invented(ears):
    for samples in (np.zeros(0, np.float32), scene(5), vacuum_cleaner(5)):
        assert caption(ears, samples) == Caption("", False)


@needs_recordings
@pytest.mark.full
def test_nothing_is_invented_from_household_and_animal_noises(ears):
    files = sorted(RECORDINGS.glob("sounds-*/*.flac"))
    assert len(files) > 50
    assert {f.name: text for f in files if (text := caption(ears, load(f)).text)} == {}


def test_a_listed_word_empties_the_caption(ears, sentence):
    assert caption(ears, sentence, {"rude": ("dog",)}) == Caption()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Oh, SHIT!", False),
        ("a f*** cat", False),
        ("Thanks for watching!", False),
        ("Hello", True),
        ("Awww!", False),
        ("A cow said mooo", True),
    ],
)
def test_what_may_be_shown(text, shown):
    assert join_captions([Caption(text, True)], HINTS) == Caption(text * shown, shown)


def test_a_lost_part_makes_the_caption_doubtful():
    assert join_captions([Caption("A cat.", True), Caption()], {}) == Caption("A cat.", False)


def test_an_overlong_recording_is_refused(ears):
    with pytest.raises(GameError, match="120 seconds"):
        caption(ears, np.zeros(200 * HEARING_RATE, np.float32))
