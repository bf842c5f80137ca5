import os

import numpy as np
import pytest

from tests.harness import voices
from tests.harness.speech import (
    RECORDINGS,
    load,
    needs_recordings,
    say,
    scene,
    still_wrong,
    vacuum_cleaner,
    wording,
)
from voice_game.audio.samples import HEARING_RATE
from voice_game.errors import GameError
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.scorers.whisper.recogniser import WhisperRecogniser
from voice_game.hearing.sentences.captions import join_captions
from voice_game.hearing.wording import words_of

HINTS = wording("en")["hearing"]
SENTENCE = "The little dog went to the park"
# Windows' libraries round differently, and there it must be right.
MISHEARS_PIPER = (
    () if os.name == "nt" else still_wrong('Whisper base.en writes "doll" for this "dog".')
)


def piper(text):
    return voices.spoken(text).at(HEARING_RATE)


def caption(ears, samples, hints=HINTS):
    return ears.caption(samples, "en", hints).result(120)


@pytest.mark.parametrize(
    ("voice", "text"),
    [
        pytest.param(piper, SENTENCE, marks=MISHEARS_PIPER),
        (say, SENTENCE),
        (piper, "My little dog went to the park"),
        (say, "My little dog went to the park"),
    ],
)
def test_a_sentence_is_written_down(ears, voice, text):
    assert words_of(caption(ears, scene(0.5, voice(text), 0.5)).text) == words_of(text)


@pytest.mark.full
@pytest.mark.parametrize("voice", [pytest.param(piper, marks=MISHEARS_PIPER), say])
def test_both_ends_of_two_minutes_are_written_down(ears, voice):
    said = scene(voice(SENTENCE), 114, voice("and then it was morning"))
    assert {"dog", "morning"} <= set(words_of(caption(ears, said).text))


@pytest.mark.parametrize("voice", [piper, say])
def test_a_word_that_is_plainly_said_is_clear(ears, voice):
    assert "cake" in caption(ears, scene(0.3, voice("we had a big birthday cake"), 0.3)).clear_words


def test_a_sentence_in_two_languages_is_not_sure(ears):
    english = piper("My little dog went to the park")
    assert caption(ears, scene(0.3, english, 0.3)).sure
    assert not caption(ears, scene(0.3, english, say("et il a mangé le gâteau", "fr"), 0.3)).sure


def test_a_damaged_model_for_captions_gives_way_to_the_next(whisper_models, tmp_path):
    (damaged := tmp_path / "whisper-base.en").mkdir()
    recogniser = WhisperRecogniser([whisper_models[0], damaged])
    assert "dog" in recogniser.caption(scene(0.3, piper(SENTENCE), 0.3), "en").text
    assert any(str(damaged) in notice for notice in recogniser.degraded())


def test_nothing_is_invented(ears):
    for samples in (np.zeros(0, np.float32), scene(5), vacuum_cleaner(5)):
        assert caption(ears, samples) == Caption("", False)


@needs_recordings
@pytest.mark.full
def test_nothing_is_invented_from_household_and_animal_noises(ears):
    files = sorted(RECORDINGS.glob("sounds-*/*.flac"))
    assert len(files) > 50
    assert {f.name: text for f in files if (text := caption(ears, load(f)).text)} == {}


@pytest.mark.parametrize("voice", [pytest.param(piper, marks=MISHEARS_PIPER), say])
def test_a_listed_word_empties_the_caption(ears, voice):
    said = scene(0.5, voice(SENTENCE), 0.5)
    assert caption(ears, said).text
    assert caption(ears, said, {"rude": ("dog",)}) == Caption()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Oh, SHIT!", False),
        ("a f*** cat", False),
        ("Thanks for watching!", False),
        ("Hello", True),
        ("Awww!", False),
        ("Hahahaha", False),
        ("A banana", True),
        ("A cow said mooo", True),
    ],
)
def test_what_may_be_shown(text, shown):
    assert join_captions([Caption(text, True)], HINTS) == Caption(text * shown, shown)


@pytest.mark.parametrize("sure", [True, False])
def test_a_cry_is_written_down_only_if_it_is_sure(sure):
    assert join_captions([Caption("Ow!", sure)], HINTS) == Caption("Ow!" * sure, sure)


def test_a_lost_part_makes_the_caption_doubtful():
    assert join_captions([Caption("A cat.", True), Caption()], {}) == Caption("A cat.", False)


def test_an_overlong_recording_is_refused(ears):
    with pytest.raises(GameError, match="120 seconds"):
        caption(ears, np.zeros(200 * HEARING_RATE, np.float32))
