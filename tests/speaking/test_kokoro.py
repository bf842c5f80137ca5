"""The real model, in a few seconds' worth of speech."""

import shutil
import subprocess
from argparse import Namespace
from contextlib import closing

import pytest

from tests.harness import models
from tests.harness.room import RATE, Room
from tests.harness.running import PROGRAM, needs_room, run
from tests.harness.speech import still_wrong
from tests.harness.voices import phonemes
from voice_game.app.household import household_for
from voice_game.audio.files import read_sound
from voice_game.audio.samples import BEDTIME_DB, HEARING_RATE, decibels
from voice_game.family.settings import change_setting
from voice_game.hearing.scorers.whisper.model import Whisper
from voice_game.languages.loading import load_language
from voice_game.provision.checksums import record_checksums
from voice_game.speaking.kokoro_voice import KokoroVoice, framed, runs_of
from voice_game.speaking.narrator import Utterance
from voice_game.speaking.respelling import Respelling
from voice_game.worker.engine import EngineSetup, in_a_child


@pytest.fixture(scope="session")
def folder():
    if not models.fetch_kokoro():
        pytest.skip(models.NO_KOKORO)
    return models.WITH_KOKORO


@pytest.fixture(scope="module")
def whisper(folder):
    return Whisper(folder / "whisper-base", as_published=True)


def said(folder, out, language, voice, text):
    flags = ("--language", language, "--voice", voice, "--out", out)
    result = run("say", *flags, text, VOICE_GAME_MODELS=str(folder))
    assert (result.returncode, result.stderr) == (0, "")
    return read_sound(out)


def made_out(whisper, clip, language):
    heard = whisper.transcribe(whisper.encode(clip.at(HEARING_RATE), 10), language, 12)
    return whisper.text(heard.tokens).lower()


@pytest.mark.parametrize(
    ("language", "voice", "text", "word"),
    [
        ("en", "kokoro", "Mouse!", "mouse"),
        pytest.param(
            "fr", "kokoro", "Bonne nuit, les enfants.", "bonne nuit", marks=pytest.mark.full
        ),
        pytest.param("fr", "kokoro", "Plutôt facile ?", "facile", marks=pytest.mark.full),
        pytest.param("fr", "kokoro", "Renard ?", "renard", marks=pytest.mark.full),
        pytest.param("en", "british", "Good night, little boat.", "boat", marks=pytest.mark.full),
    ],
)
def test_say_writes_words_that_can_be_made_out(
    folder, whisper, tmp_path, language, voice, text, word
):
    clip = said(folder, tmp_path / "said.wav", language, voice, text)
    assert word in made_out(whisper, clip, language)
    assert clip.rate == 24_000, "another voice spoke"
    assert abs(decibels(clip.samples[6_000:-6_000]) - BEDTIME_DB) < 4


@pytest.mark.full
@still_wrong('Said slowly it is "vacile". At the usual speed, that depends on the processor.')
def test_a_lone_french_word_can_be_made_out_at_the_usual_speed_and_slower(
    folder, whisper, tmp_path, home
):
    for speed in ("1", "0.9", "0.8", "0.7"):
        change_setting(home, "speed", speed)
        clip = said(folder, tmp_path / f"{speed}.wav", "fr", "kokoro", "Facile ?")
        assert "facile" in made_out(whisper, clip, "fr"), speed


@pytest.mark.full
@pytest.mark.parametrize(
    ("tag", "text", "phonemes"),
    [
        ("en-us", "Goat… bear [[nurse]]!", "ɡˈOt… bˈɛɹ nˈɜɹs!"),
        ("en-gb", "Goat… bear", "ɡˈQt… bˈɛː"),
        ("en-us", "happier little loch hello", "hˈæpiəɹ lˈɪTᵊl lˈɑk həlˈO"),
        ("en-gb", "A bottle", "ə bˈɒtᵊl"),
        ("fr-fr", "James, Snow", "ʤˈAmz, snˈQ"),
        ("fr-fr", "Le lapin ?", "lə lapˈɛ̃?"),
    ],
)
def test_phonemes_are_spelt_as_the_model_learnt_them(folder, tag, text, phonemes):
    engine = in_a_child("kokoro", KokoroVoice, EngineSetup((folder / "kokoro",), (tag,)))
    with closing(engine.worker) as worker:
        assert worker.call(KokoroVoice.phonemes, text).result() == phonemes


@pytest.mark.parametrize(
    ("code", "text", "sounds"),
    [
        ("en", "Close your eyes.", "klˈoʊz"),
        ("en", "Use your other joker too.", "jˈuːz"),
        ("en", "The owl read them a story.", "ɹˈɛd"),
        ("fr", "Vas-y !", "vazˈi"),
        ("fr", "Allez-y !", "alezˈi"),
    ],
)
def test_words_that_the_phonemiser_misreads_are_respelt(code, text, sounds):
    respelt = Respelling(load_language(code).section("respell"))(text)
    sentence = phonemes(respelt, "en-us" if code == "en" else code)
    assert sounds in sentence
    assert "ɡʁ" not in sentence, "the letter y was named"


def test_a_long_sentence_is_rendered_in_runs_that_end_at_its_commas():
    first, second = "la " * 25 + "li,", "lo " * 25 + "lu."
    assert runs_of(f"o, {first} {second}") == [f"o, {first}", second]
    unbroken = ("la " * 100).strip()
    assert " ".join(runs_of(unbroken)) == unbroken
    assert len(runs_of(unbroken)) == 3


@pytest.mark.parametrize(
    ("phonemes", "given"),
    [
        ("plas a lə lapɛ̃!", "plas a lə lapɛ̃"),
        ("lə ʁɔ̃,", " lə ʁɔ̃"),
        ("fasil?", " fasil."),
        ("ɔ̃ ʒu dəmɛ̃ matɛ̃?", "ɔ̃ ʒu dəmɛ̃ matɛ̃?"),
        ("lapɛ̃, ty tiʁ yn tyil.", "lapɛ̃, ty tiʁ yn tyil."),
    ],
)
def test_the_french_voice_gets_no_stop_after_a_last_nasal_vowel(phonemes, given):
    assert framed(phonemes) == given


def test_a_damaged_voice_file_is_named_and_the_next_voice_speaks(
    whisper_models, tmp_path, monkeypatch
):
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path))
    shutil.copytree(models.MODELS / "piper-en", tmp_path / "piper-en")
    (tmp_path / "kokoro").mkdir()
    (tmp_path / "kokoro" / "af_heart.bin").write_bytes(b"style")
    record_checksums(tmp_path / "kokoro")
    with closing(household_for(Namespace()).engines.narrator()) as narrator:
        assert narrator.voice_name == "kokoro"
    (tmp_path / "kokoro" / "af_heart.bin").write_bytes(b"noise")
    with closing(household_for(Namespace()).engines.narrator()) as narrator:
        assert narrator.render(Utterance("Hello!")).samples.any()
        assert narrator.voice_name == "piper-en"
        (notice,) = narrator.notices
    assert "Kokoro voice's files are damaged" in notice
    assert "`voice-game setup`" in notice


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no word"), ("?! 🙂", "no word"), ("la " * 700, "over 2000")]
)
def test_say_refuses_what_cannot_be_said(tmp_path, text, cause):
    result = run("say", "--out", tmp_path / "said.wav", text)
    assert result.returncode == 1
    assert cause in result.stderr
    assert not list(tmp_path.iterdir())


@needs_room
@pytest.mark.realtime
@pytest.mark.full
def test_say_speaks_through_the_speaker(whisper_models):
    with Room() as room:
        subprocess.run([*PROGRAM, "say", "Good night, little boat."], env=room.env, check=True)
        heard = room.heard()
    assert (abs(heard) > 0.02).sum() > 0.3 * RATE
