import base64
import io
import re

import numpy as np
import pytest

from tests.harness import voices
from tests.stories.making import chirp, keepsake, tell
from tests.stories.measuring import loudness_and_true_peak
from voice_game.audio.files import joined, read_sound
from voice_game.audio.samples import Clip
from voice_game.sharing.film import export_film
from voice_game.sharing.levelling import levelled
from voice_game.sharing.sound_file import export_sound
from voice_game.sharing.storybook import export_storybook

RATE = 44_100
EXPORTS = {"mp3": export_sound, "wav": export_sound, "html": export_storybook, "mp4": export_film}


def quiet_voice_with_claps(seed, seconds=1.2):
    """At a bedroom's level, with the peaks that a limiter and an encoder find hardest."""
    samples = 0.6 * chirp(seed, seconds, RATE).samples
    noise = np.random.default_rng(seed).uniform(-0.6, 0.6, 300)
    samples[20_000:20_300] += noise * np.linspace(1, 0, 300)
    return Clip(samples, RATE)


@pytest.mark.parametrize(
    "kind", ["mp3", "wav", "html", pytest.param("mp4", marks=pytest.mark.full)]
)
def test_every_export_is_at_minus_17_lufs_with_peaks_under_minus_1_db(shelf, tmp_path, kind):
    pieces, out = [quiet_voice_with_claps(seed) for seed in range(3)], tmp_path / f"a.{kind}"
    EXPORTS[kind]([keepsake(shelf, tell(shelf, count=1), pieces)], out)
    embedded = re.findall(rb'data:audio/mpeg;base64,([^"]+)', out.read_bytes())
    sources = [io.BytesIO(base64.b64decode(data)) for data in embedded] or [out]
    loudness, peak = loudness_and_true_peak(*sources)
    assert loudness == pytest.approx(-17, abs=1)
    assert peak < -1


@pytest.mark.full
def test_a_films_sound_has_no_bursts_added_to_speech(shelf, tmp_path):
    pieces = [Clip(voices.spoken(line).at(RATE), RATE) for line in voices.SENTENCES[:3]]
    story = keepsake(shelf, tell(shelf, count=1), pieces)
    export_film([story], tmp_path / "a.mp4")
    told = joined(story.sounds()).samples
    assert np.abs(read_sound(tmp_path / "a.mp4").samples[: len(told)] - told).max() < 0.08


def test_levelling_keeps_each_piece_in_its_place_and_silence_silent():
    silence = Clip(np.zeros(5_000, np.float32), RATE)
    before, voice, after = levelled([silence, chirp(0, 1, RATE), silence])
    assert (len(before.samples), len(voice.samples), len(after.samples)) == (5_000, RATE, 5_000)
    assert np.corrcoef(voice.samples, chirp(0, 1, RATE).samples)[0, 1] > 0.999
    assert not levelled([silence])[0].samples.any()
