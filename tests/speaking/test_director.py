from argparse import Namespace
from contextlib import closing
from itertools import pairwise

import numpy as np
import pytest

from tests.harness.paper import LANGUAGES
from tests.harness.scripted_engines import ScriptedVoice
from tests.harness.wine import needs_system_voice
from voice_game.app.household import household_for
from voice_game.audio.samples import Clip
from voice_game.conversation.steps import Text, say
from voice_game.family.settings import change_setting
from voice_game.languages.wording import Wording, Words
from voice_game.speaking.cache import FamilySpeech, SpeechCache
from voice_game.speaking.director import Director, mood_of, paced
from voice_game.speaking.narrator import Narrator, NarratorVoice, Utterance
from voice_game.speaking.respelling import Respelling
from voice_game.worker.engine import in_this_process


class SlowVoice(ScriptedVoice):
    is_slow = says_lone_words = True


def narrator_of(*voices, folder=None, names=()):
    entries = [NarratorVoice(in_this_process(voice), "1") for voice in voices]
    caches = (
        (SpeechCache(folder / "stock"), FamilySpeech(folder / "home", names, names))
        if folder
        else ()
    )
    return Narrator(entries, *caches or [None])


def worded(key, language="en", **values):
    return Wording(LANGUAGES[language]).word(say(key, **values))


@pytest.mark.parametrize(
    ("language", "pieces"),
    [("en", ["Bear?", "Fox?", "or Mouse?"]), ("fr", ["Ours?", "Renard?", "ou Souris ?"])],
)
def test_options_are_said_apart_by_a_voice_that_can(language, pieces):
    words = worded("options", language, options=("bear", "fox", "mouse"))
    phrases = Director(narrator_of(SlowVoice())).phrases(words)
    assert [" ".join(phrase.utterance.text.split()) for phrase in phrases] == pieces
    assert [phrase.mood.pause >= 0.45 for phrase in phrases] == [False, True, True]
    assert [u.text for u in Director(narrator_of(ScriptedVoice())).utterances(words)] == [
        words.text
    ]


def test_a_line_takes_the_mood_of_its_key_until_winding_down():
    assert mood_of("tell_anything_new").pace < mood_of("unheard_of").pace < mood_of("found").pace
    ending = [mood_of("found", lines) for lines in (None, 0, 4, 8)]
    for earlier, later in pairwise(ending):
        assert later.pace < earlier.pace
        assert later.pause > earlier.pause
        assert later.level < earlier.level
    assert mood_of("found", 100) == ending[-1]


def test_a_slower_pace_is_longer_at_the_same_pitch():
    tone = Clip(np.sin(2 * np.pi * 220 * np.arange(48_000) / 24_000).astype(np.float32), 24_000)
    slow = paced(tone, 0.84)
    assert slow.seconds == pytest.approx(2 / 0.84, abs=0.06)
    assert np.abs(np.fft.rfft(slow.samples)).argmax() / slow.seconds == pytest.approx(220, abs=2)


def test_respelling_takes_whole_words_and_the_longest_first():
    respell = Respelling(LANGUAGES["fr"].section("respell"))
    assert respell("Oups ! 4 de plus, de plus près, soupsir") == (
        "oupse ! 4 de plusse, de plus près, soupsir"
    )
    assert "use your" not in LANGUAGES["fr"].section("respell")


@needs_system_voice
def test_a_parents_spelling_of_a_name_reaches_the_voice(home):
    def sound(text):
        with closing(household_for(Namespace(voice="system")).engines.narrator()) as narrator:
            return narrator.render(Utterance(text, private=True)).seconds

    as_written, as_it_sounds = sound("Hello, Bo!"), sound("Hello, Bartholomew Junior!")
    change_setting(home, "said_as", "Bartholomew Junior", "Bo")
    assert sound("Hello, Bo!") == pytest.approx(as_it_sounds, abs=0.1) != as_written
    assert as_it_sounds > as_written + 0.4


@pytest.mark.parametrize(("voice", "at_home"), [(SlowVoice, 1), (ScriptedVoice, 0)])
def test_names_stay_at_home_and_titles_are_kept_nowhere(tmp_path, voice, at_home):
    director = Director(narrator_of(voice(), folder=tmp_path, names=["Maya"]))
    director.render(Words("Hello, Maya! Good night.", True, own=("Maya",)))
    director.render(worded("read_title", title=Text("Maya and the moon")))
    assert len(list(tmp_path.glob("stock/*"))) == 1
    assert len(list(tmp_path.glob("home/*/*"))) == at_home
    FamilySpeech(tmp_path / "home", ["Maya"], ["Maya"]).erase_outdated()
    assert len(list(tmp_path.glob("home/*/*"))) == at_home
    FamilySpeech(tmp_path / "home", ["Oscar"], ["Oscar"]).erase_outdated()
    assert not list(tmp_path.glob("home/*"))


def test_a_name_with_a_full_stop_stays_at_home_too(tmp_path):
    director = Director(narrator_of(SlowVoice(), folder=tmp_path, names=["Jo. Bo"]))
    director.render(Words("Hello, Jo. Bo!", True, own=("Jo. Bo",)))
    assert len(list(tmp_path.glob("home/*/*"))) == 2
    assert not list(tmp_path.glob("stock/*"))


def test_a_text_with_no_sounds_goes_to_the_next_voice_and_only_that_text():
    class Alphabetic(ScriptedVoice):
        def render(self, text, speed):
            clip = super().render(text, speed)
            return clip if text.isascii() else Clip(clip.samples[:0], clip.rate)

    first, second = Alphabetic(), ScriptedVoice()
    narrator = narrator_of(first, second)
    assert all(narrator.render(Utterance(text)).samples.any() for text in ("ꙮ", "ꙭ", "Hello"))
    assert second.rendered == ["ꙮ", "ꙭ"]
    (notice,) = narrator.notices
    assert "has no sounds for a text" in notice
