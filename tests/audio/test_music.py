import tracemalloc
from itertools import islice

import numpy as np
import pytest
import soundfile

from voice_game import assets
from voice_game.audio.bed import Bed
from voice_game.audio.effects import Effects
from voice_game.audio.files import read_flac
from voice_game.audio.lullaby import lullaby
from voice_game.audio.room_tone import eased
from voice_game.audio.samples import BEDTIME_DB, PEAK, Clip, decibels
from voice_game.audio.song import song
from voice_game.worlds.loading import worlds

RATE = 8_000


def levels(samples, seconds, rate=RATE):
    size = round(seconds * rate)
    return np.array([decibels(samples[n : n + size]) for n in range(0, len(samples) - size, size)])


def tone(seconds, level, hertz=440):
    time = np.arange(round(seconds * RATE)) / RATE
    return (level * np.sin(2 * np.pi * hertz * time)).astype(np.float32)


def test_in_ten_minutes_the_lullaby_never_plays_the_same_four_bars_twice():
    bars = list(islice(lullaby(1, RATE), 236))
    whole = np.concatenate(bars)
    assert len(whole) > 600 * RATE
    assert abs(decibels(whole) - BEDTIME_DB) < 1.5
    assert np.abs(whole).max() < PEAK
    # Which pitches sound on each beat, whatever their phase and exact time.
    beats = np.abs(np.fft.rfft(whole.reshape(3 * len(bars), -1)))[:, :1200]
    beats = beats.reshape(len(beats), -1, 10).sum(axis=2)
    lines = np.array([beats[n : n + 12].ravel() for n in range(0, len(beats) - 12, 3)])
    assert np.triu(np.corrcoef(lines), 1).max() < 0.97


@pytest.mark.parametrize("world", ["", *worlds()])
def test_a_bed_is_never_within_15_decibels_of_a_voice_until_it_swells(world):
    ambience = Effects({}, 30).ambience(world)
    assert bool(ambience) == bool(world)
    bed = Bed(7, ambience, 16_000)
    low = levels(bed.take(100 * 16_000), 0.4, 16_000)
    assert BEDTIME_DB - 26 < np.median(low) < low.max() < BEDTIME_DB - 15
    bed.swell(4, last=True)
    assert levels(bed.take(4 * 16_000), 0.4, 16_000).max() > np.median(low) + 6
    assert bed.is_over
    assert not bed.take(100).any()


def test_a_bed_that_starts_later_carries_on_exactly():
    assert np.array_equal(
        Bed(7, None, RATE).take(9 * RATE)[5 * RATE :], Bed(7, None, RATE, start=5).take(4 * RATE)
    )


def test_a_noisy_take_rises_out_of_silence_with_its_words_whole():
    hiss = 0.003 * np.random.default_rng(0).standard_normal(3 * RATE, np.float32)
    take = eased(Clip(hiss + np.pad(tone(1, 0.05), RATE), RATE)).samples
    for end in (levels(take, 0.05), levels(take[::-1], 0.05)):
        assert end[0] < end[5] - 25
        assert (np.diff(end[:5]) > 0).all()
        assert abs(end[4] - end[6]) < 5
    assert (levels(take, 0.05) > BEDTIME_DB - 3).sum() >= 19


def test_takes_of_an_effect_come_in_turn_unless_the_family_has_its_own(tmp_path):
    effects = Effects({}, 30)
    for name in ("dog", "dog.2", "dog.3", "dog"):
        assert np.array_equal(effects.clip("dog").samples, read_flac(assets.sounds()[name]).samples)
    soundfile.write(tmp_path / "rex.wav", tone(1, 0.1), RATE)
    own = Effects({"dog": tmp_path / "rex.wav"}, 30)
    assert [own.clip("dog").rate for _ in range(3)] == [RATE] * 3


def test_a_long_song_greets_briefly_and_plays_whole_in_little_memory(tmp_path):
    path = tmp_path / "song.wav"
    soundfile.write(path, np.concatenate([tone(60, 0.02), tone(60, 0.9)]), RATE)
    effects = Effects({"lullaby": path}, 30)
    greeting = effects.clip("lullaby")
    assert (greeting.seconds, effects.notices) == (8, [])
    assert np.abs(greeting.samples[-80:]).max() < 0.002

    tracemalloc.start()
    heard = [decibels(second) for second in song(path, 16_000)]
    _, most_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(heard) == 120
    assert most_bytes < 3e6
    assert BEDTIME_DB < heard[10] <= max(heard) < BEDTIME_DB + 6
