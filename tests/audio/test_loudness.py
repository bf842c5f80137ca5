import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from voice_game.audio.loudness import evened
from voice_game.audio.samples import BEDTIME_DB, PEAK, Clip, decibels, silence

RATE = 16_000


def word(level, seconds=0.5):
    tone = np.sin(2 * np.pi * 400 * np.arange(round(seconds * RATE)) / RATE)
    return tone * 2**0.5 * 10 ** (level / 20)


def noise(level, count, slope=0):
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=count))
    shaped = np.fft.irfft(spectrum / (np.arange(len(spectrum)) + 20) ** slope, count)
    return shaped / shaped.std() * 10 ** (level / 20)


def recording(*parts, floor=-75):
    sound = np.concatenate([silence(p, RATE) if isinstance(p, int) else p for p in parts])
    return Clip((sound + noise(floor, len(sound))).astype(np.float32), RATE)


def level_between(clip, start, end):
    return decibels(clip.samples[round(start * RATE) : round(end * RATE)])


@pytest.mark.parametrize("level", [-58, -40, -6])
def test_soft_and_loud_voices_come_out_alike_and_trimmed(level):
    result = evened(recording(3, word(level), 4))
    assert 0.9 < result.seconds < 1.2
    assert level_between(result, 0.35, 0.7) == pytest.approx(BEDTIME_DB, abs=1)


@pytest.mark.parametrize("before", [0, 2])
def test_a_soft_first_word_and_a_long_pause_are_kept(before):
    result = evened(recording(before, word(-58), 3, word(-20), 2))
    assert 4.2 < result.seconds < 4.7
    assert level_between(result, 0.3, 0.5) == pytest.approx(BEDTIME_DB - 38, abs=2)


@pytest.mark.parametrize("slope", [0, 0.5, 1], ids=["hiss", "fan", "rumble"])
@pytest.mark.parametrize("padding", [0, 1])
def test_noise_alone_is_not_raised(slope, padding):
    sound = np.concatenate([silence(padding, RATE), noise(-55, 5 * RATE, slope)])
    assert decibels(evened(Clip(sound.astype(np.float32), RATE)).samples) < -54


def test_a_click_in_noise_is_not_taken_for_a_voice():
    assert level_between(evened(recording(2, word(-20, 0.01), 2, floor=-60)), 0, 0.2) < -59


def test_a_bump_is_tamed_without_making_the_voice_quiet():
    result = evened(recording(1, word(-40, 1), word(-4, 0.02), 1))
    assert np.abs(result.samples).max() < PEAK
    assert level_between(result, 0.4, 1.1) == pytest.approx(BEDTIME_DB, abs=1)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(arrays(np.float32, st.integers(0, 4_000), elements=st.floats(-4, 4, width=32)))
def test_any_sound_comes_out_safe_to_play(samples):
    result = evened(Clip(samples, 8_000)).samples
    assert result.dtype == np.float32
    assert np.all(np.abs(result) <= PEAK)
    assert len(result) < 2 or result[0] == result[-1] == 0
