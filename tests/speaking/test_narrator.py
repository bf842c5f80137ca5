import os
from contextlib import closing

import numpy as np
import pytest

from tests import models
from voice_game.audio.effects import Effects
from voice_game.audio.samples import BEDTIME_DB, Clip, decibels
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.narrator import Narrator, Need, Utterance

LINE = Utterance("Bear, reach into the bag. Then say draw. And then we shall see.")


def narrator(folder, piper=None, tags=("en-gb", "en")):
    return closing(Narrator(piper, tags, SpeechCache(folder)))


@pytest.mark.parametrize("natural", [False, True])
def test_each_voice_speaks_at_bedtime_loudness_and_the_speed_asked(
    tmp_path, whisper_models, natural
):
    with narrator(tmp_path, models.MODELS / "piper-en" if natural else None) as voice:
        usual, slow = voice.render(LINE), voice.render(Utterance(LINE.text, 0.6))
        assert not voice.notices
    assert 2 < usual.seconds < slow.seconds / 1.2
    assert abs(decibels(usual.samples) - BEDTIME_DB) < 4


def test_line_after_line_each_keeps_its_own_speed(tmp_path):
    with narrator(tmp_path) as voice:
        lines = [Utterance(LINE.text, 1 + n / 1e4 - n % 2 * 0.4, private=True) for n in range(40)]
        seconds = [job.result().seconds for job in [voice.prepare(u, Need.SOON) for u in lines]]
    assert max(seconds[::2]) < min(seconds[1::2]) / 1.3


def test_if_piper_fails_the_system_voice_carries_on(tmp_path):
    (tmp_path / "voice.onnx").write_text("damaged")
    with narrator(tmp_path / "cache", tmp_path) as voice:
        assert decibels(voice.render(LINE).samples) > -30
        assert "system voice carries on" in voice.notices[0]


def test_french_gets_a_french_system_voice(tmp_path):
    with narrator(tmp_path) as english, narrator(tmp_path, tags=("fr-fr", "fr")) as french:
        line = Utterance("97")
        assert abs(english.render(line).seconds - french.render(line).seconds) > 0.05


def test_stock_lines_are_cached_and_a_familys_words_are_not(tmp_path):
    with narrator(tmp_path) as voice:
        voice.render(Utterance("Zoé said [[something]] <private>.", private=True))
        first = voice.render(LINE)
    assert len(list(tmp_path.iterdir())) == 1
    with narrator(tmp_path) as voice:
        assert np.allclose(voice.ready(LINE).samples, first.samples, atol=1e-4)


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
