import numpy as np
import pytest

from voice_game.audio.live_resampler import LiveResampler
from voice_game.audio.samples import Clip, decibels


@pytest.mark.parametrize("rate", [8_000, 16_000, 22_050, 44_100, 48_000, 96_000])
def test_block_by_block_gives_what_all_at_once_would_and_holds_little_back(rate):
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, rate).astype(np.float32)
    resampler = LiveResampler(rate, 16_000)
    live = np.concatenate([resampler.add(block) for block in np.split(noise, 50)])
    whole = Clip(noise, rate).at(16_000)
    assert len(whole) - len(live) <= 320
    assert decibels(live - whole[: len(live)]) < decibels(whole) - 60
