import os
from contextlib import closing

import numpy as np
import pytest

from tests.harness import models
from tests.harness.scripted_engines import ScriptedVoice
from tests.harness.wine import needs_system_voice
from voice_game.audio.effects import Effects
from voice_game.audio.samples import BEDTIME_DB, Clip, decibels
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.narrator import Narrator, NarratorVoice, Need, Utterance
from voice_game.speaking.piper_voice import PiperVoice
from voice_game.speaking.seeded_noise import SeededSession
from voice_game.speaking.system_voice import SystemVoice
from voice_game.worker.engine import EngineSetup, in_a_child, in_this_process

LINE = Utterance("Bear, reach into the bag. Then say draw. And then we shall see.")


def narrator(folder, piper=None, tags=("en-gb", "en")):
    system = NarratorVoice(in_a_child("system", SystemVoice, EngineSetup((), tags)))
    natural = piper and NarratorVoice(in_a_child("piper", PiperVoice, EngineSetup((piper,))), "1")
    return closing(Narrator([natural, system] if natural else [system], SpeechCache(folder)))


@pytest.mark.parametrize("natural", [pytest.param(False, marks=needs_system_voice), True])
def test_each_voice_speaks_at_bedtime_loudness_and_the_speed_asked(
    tmp_path, whisper_models, natural
):
    with narrator(tmp_path, models.MODELS / "piper-en" if natural else None) as voice:
        usual, slow = voice.render(LINE), voice.render(Utterance(LINE.text, 0.6))
        assert not voice.notices
    assert 2 < usual.seconds < slow.seconds / 1.2
    assert abs(decibels(usual.samples) - BEDTIME_DB) < 4


@pytest.mark.full
@needs_system_voice
def test_line_after_line_each_keeps_its_own_speed(tmp_path):
    with narrator(tmp_path) as voice:
        lines = [Utterance(LINE.text, 1 + n / 1e4 - n % 2 * 0.4, private=True) for n in range(40)]
        seconds = [job.result().seconds for job in [voice.prepare(u, Need.SOON) for u in lines]]
    assert max(seconds[::2]) < min(seconds[1::2]) / 1.3


@needs_system_voice
def test_if_piper_fails_the_system_voice_carries_on(tmp_path):
    (tmp_path / "voice.onnx").write_text("damaged")
    with narrator(tmp_path / "cache", tmp_path) as voice:
        assert decibels(voice.render(LINE).samples) > -30
        assert "system voice carries on" in voice.notices[0]


@needs_system_voice
def test_french_gets_a_french_system_voice(tmp_path):
    with narrator(tmp_path) as english, narrator(tmp_path, tags=("fr-fr", "fr")) as french:
        line = Utterance("97")
        assert abs(english.render(line).seconds - french.render(line).seconds) > 0.05


@needs_system_voice
def test_stock_lines_are_cached_and_a_familys_words_are_not(tmp_path):
    with narrator(tmp_path) as voice:
        voice.render(Utterance("Zoé said [[something]] <private>.", private=True))
        first = voice.render(LINE)
    assert len(list(tmp_path.iterdir())) == 1
    (cached,) = tmp_path.iterdir()
    os.utime(cached, (1, 1))
    number = cached.stat().st_ino
    with narrator(tmp_path) as voice:
        assert np.array_equal(voice.render(LINE).samples, first.samples)
    assert cached.stat().st_mtime > 1, "it was not used"
    assert cached.stat().st_ino == number, "it was written again"


@pytest.mark.parametrize("has_model", [True, False])
def test_cached_speech_does_not_outlive_its_model_or_system_voice(tmp_path, has_model):
    renderings = []
    for identity in ("first", "first", "second"):
        voice = ScriptedVoice()
        voice.identity = identity.__str__
        entry = NarratorVoice(in_this_process(voice), identity if has_model else None)
        assert Narrator([entry], SpeechCache(tmp_path)).ready(LINE)
        renderings.append(len(voice.rendered))
    assert renderings == [1, 0, 1]


@pytest.mark.full
def test_piper_says_a_line_the_same_way_whatever_came_before(tmp_path, whisper_models):
    line, piper = Utterance("Good night, little boat."), models.MODELS / "piper-en"
    with narrator(tmp_path / "one", piper) as one, narrator(tmp_path / "other", piper) as other:
        other.warm_up()
        first = one.render(line)
        other.render(Utterance("Hello."))
        assert np.array_equal(other.render(line).samples, first.samples)
        assert not one.notices
    with narrator(tmp_path / "one", piper) as cached:
        assert np.array_equal(cached.ready(line).samples, first.samples)


@pytest.mark.full
def test_seeded_noise_is_as_lively_as_the_models_own(whisper_models):
    """Each phoneme's length is drawn at random, so a line's length varies with the seed."""
    onnxruntime = pytest.importorskip("onnxruntime")
    model = next((models.MODELS / "piper-en").glob("*.onnx"))
    session = SeededSession(model, onnxruntime.SessionOptions())

    def lengths(noise):
        phonemes = {"input": np.array([[1, 0, 20, 0, 59, 0, 24, 0, 27, 0, 2]])}
        phonemes["input_lengths"] = np.array([11])
        scales = (np.float32([0.6 + seed / 1e4, 1, noise]) for seed in range(6))
        return {session.run(None, phonemes | {"scales": each})[0].size for each in scales}

    assert len(lengths(0.8)) > len(lengths(0)) == 1


@needs_system_voice
def test_a_language_with_no_system_voice_is_a_notice(tmp_path):
    with narrator(tmp_path, tags=("xx",)) as voice:
        assert voice.render(LINE).seconds > 2
        assert "no voice for the language “xx”" in voice.notices[0]


def test_the_cache_drops_what_was_heard_longest_ago(tmp_path):
    noise = Clip(np.random.default_rng(0).uniform(-0.5, 0.5, 8_000).astype(np.float32), 8_000)
    cache = SpeechCache(tmp_path, most_bytes=40_000)
    for key in "abc":
        cache.put(key, noise)
    for path in tmp_path.iterdir():
        os.utime(path, (1, 1))
    assert cache.get("a")
    assert cache.get("c")
    cache.trim()
    assert [bool(cache.get(key)) for key in "abc"] == [True, False, True]


@pytest.mark.parametrize("name", ["dog", "clown", "drum"])
def test_quiet_mode_has_no_sudden_sound(name):
    usual, quiet = (Effects({}, 30, quiet=each).clip(name) for each in (False, True))
    assert np.abs(quiet.samples).max() < np.abs(usual.samples).max() / 3
    assert np.abs(quiet.samples[: quiet.rate // 100]).max() < 0.015
