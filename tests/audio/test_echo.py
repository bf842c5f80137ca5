import sys
from dataclasses import replace

import numpy as np
import pytest

from tests.harness.echo_room import (
    PROMPTS,
    RATE,
    Acoustics,
    Run,
    at_level,
    espeak,
    music_box,
    random_acoustics,
    script,
)
from voice_game.audio.echo_delay import FRAME
from voice_game.audio.echo_filter import EchoPredictor
from voice_game.audio.samples import decibels, silence

LIVING_ROOM = Acoustics(gain=0.4, delay=0.3, reverberation=0.25)
HEADPHONES = Acoustics(gain=0)


def prompts(count, first=0):
    return [espeak(PROMPTS[(first + n) % len(PROMPTS)]) for n in range(count)]


def between(samples, start, end):
    return samples[round(start * RATE) : round(end * RATE)]


def with_child(microphone, at):
    child = at_level(espeak("the rabbit", "en-us+f4", 90), -26)
    mixed = microphone.copy()
    mixed[round(at * RATE) :][: len(child)] += child
    return mixed, child


def interruptions_from_cold(seed):
    played, _ = script([music_box()] * (seed % 4 != 3) + prompts(5, seed))
    run = Run(random_acoustics(seed).hear(played), played)
    assert run.trusted[-1]  # Never trusting the room would be an easy way to pass.
    return list(run.interruptions)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in (1, 2, 3))])
def test_the_narrator_does_not_interrupt_itself(seed):
    assert interruptions_from_cold(seed) == []


@pytest.mark.full
@pytest.mark.parametrize("seed", range(100, 120))
def test_nor_in_a_hundred_prompts(seed):
    assert interruptions_from_cold(seed) == []


@pytest.mark.parametrize("delay", [0.02, 0.4, 0.95])
def test_measures_the_echo_and_listens_as_soon_as_it_is_over(delay):
    played, spans = script([music_box(), *prompts(2)])
    microphone = Acoustics(gain=0.3, delay=delay).hear(played)
    run = Run(microphone, played)
    assert run.guard.delay == pytest.approx(delay, abs=0.002)
    assert run.guard.gain == pytest.approx(0.3, rel=0.15)
    start, end = spans[-1]
    over = run.times[run.echoing][-1]
    assert end + delay <= over <= end + delay + 0.3
    assert decibels(between(run.samples, start, over)) < -55
    assert np.array_equal(
        between(run.samples, over, over + 0.2), between(microphone, over, over + 0.2)
    )


def test_waits_a_second_while_the_room_is_unknown():
    played, [(_, end)] = script([espeak("Hi")])
    run = Run(HEADPHONES.hear(played), played)
    assert run.times[run.echoing][-1] == pytest.approx(end + 1, abs=0.15)
    assert (run.guard.delay, run.guard.gain, run.guard.can_talk_over) == (None, None, False)


@pytest.mark.parametrize("noise_db", [-200, -45])
def test_a_room_without_echo_is_left_untouched(noise_db):
    played, spans = script([music_box(), *prompts(1)])
    microphone = replace(HEADPHONES, noise_db=noise_db).hear(played)
    run = Run(microphone, played)
    assert np.array_equal(run.samples, microphone[: len(run.samples)])
    assert run.times[run.echoing][-1] < spans[-1][1] + 0.2
    assert (run.guard.gain, run.guard.can_talk_over) == (0, True)


@pytest.mark.parametrize("room", [LIVING_ROOM, HEADPHONES, replace(LIVING_ROOM, drift_ppm=80)])
def test_a_child_is_noticed_and_comes_out_whole_without_the_narrator(room):
    played, spans = script(prompts(4))
    at = spans[-1][0] + 1.2
    microphone, child = with_child(room.hear(played), at)
    run = Run(microphone, played)
    assert at < run.interruptions[0] < at + 0.45
    assert decibels(between(run.samples, at - 1, at - 0.05)) < -52
    damage = run.samples[round(at * RATE) :][: len(child)] - child
    assert decibels(damage) < decibels(child) - 12


def test_a_child_can_talk_over_once_a_devices_own_canceller_has_taken_the_echo_away():
    played, spans = script(prompts(4))
    at, cancelled = spans[-1][0] + 1.2, round((spans[0][0] + 1) * RATE)
    heard = np.append(LIVING_ROOM.hear(played)[:cancelled], HEADPHONES.hear(played)[cancelled:])
    run = Run(with_child(heard, at)[0], played)
    assert (run.guard.delay, run.guard.gain) == (None, 0)
    assert at < run.interruptions[0] < at + 0.45


def test_a_clatter_is_not_a_person():
    played, spans = script(prompts(3))
    microphone = LIVING_ROOM.hear(played)
    clatter = between(microphone, spans[-1][0] + 1, spans[-1][0] + 1.5)
    clatter += np.random.default_rng(0).normal(0, 0.05, len(clatter))
    assert not len(Run(microphone, played).interruptions)


CHANGES = {
    "buffer slips a little": (LIVING_ROOM, replace(LIVING_ROOM, delay=0.305)),
    "buffer slips": (LIVING_ROOM, replace(LIVING_ROOM, delay=0.34)),
    "later": (LIVING_ROOM, replace(LIVING_ROOM, delay=0.8)),
    "sooner": (LIVING_ROOM, replace(LIVING_ROOM, delay=0.03)),
    "louder": (replace(LIVING_ROOM, gain=0.05), LIVING_ROOM),
    "moved": (LIVING_ROOM, replace(LIVING_ROOM, seed=1)),
    "headphones out": (HEADPHONES, LIVING_ROOM),
    "headphones in": (LIVING_ROOM, HEADPHONES),
}


@pytest.mark.full
@pytest.mark.parametrize("into_prompt", [-0.1, 1.7])
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_room_is_not_a_person_and_is_learnt_again(change, into_prompt):
    before, after = CHANGES[change]
    played, spans = script(prompts(5))
    moment = spans[2][0] + into_prompt
    cut = round(moment * RATE)
    run = Run(np.concatenate([before.hear(played)[:cut], after.hear(played)[cut:]]), played)
    assert list(run.interruptions) == []
    assert run.trusted[run.times < moment][-1]
    assert run.trusted[-1]
    if after.gain:
        assert not run.trusted[run.times > moment].all()
        assert run.guard.delay == pytest.approx(after.delay, abs=0.015)


@pytest.mark.parametrize(
    "room",
    [Acoustics(gain=1.5), Acoustics(gain=0.9, clip_at=0.03), Acoustics(delay=1.3)],
    ids=["too loud", "distorting", "too late"],
)
@pytest.mark.full
def test_takes_turns_where_it_cannot_cope(room):
    played, spans = script(prompts(3))
    run = Run(with_child(room.hear(played), spans[-1][0] + 2)[0], played)
    assert not run.trusted[run.times > spans[1][0]].any()
    assert not len(run.interruptions)


def test_takes_turns_without_webrtc(monkeypatch):
    monkeypatch.setitem(sys.modules, "pywebrtc_audio", None)
    played, spans = script(prompts(3))
    run = Run(with_child(LIVING_ROOM.hear(played), spans[-1][0] + 1)[0], played)
    assert run.guard.delay == pytest.approx(LIVING_ROOM.delay, abs=0.002)
    assert not run.trusted.any()
    assert not len(run.interruptions)


def test_a_voice_with_nothing_playing_interrupts_nothing():
    microphone, _ = with_child(silence(2, RATE), 0.5)
    run = Run(microphone, silence(2, RATE))
    assert not run.echoing.any()
    assert not len(run.interruptions)


@pytest.mark.full
def test_the_filter_invents_no_echo_at_frequencies_that_are_never_played():
    def muffled(sound):
        spectrum = np.fft.rfft(sound)
        spectrum[len(spectrum) * 3 // 4 :] = 0
        return np.fft.irfft(spectrum).astype(np.float32)

    chance, predictor = np.random.default_rng(0), EchoPredictor(0.3)
    played = muffled(np.tile(script(prompts(8), gap=0.3)[0], 8))
    heard = 0.3 * np.roll(played, 400) + muffled(chance.normal(0, 5e-4, len(played)))
    for end in range(2 * FRAME, len(played), FRAME):
        echo = predictor.predict(played[end - 2 * FRAME : end], 0)
        predictor.learn(heard[end - FRAME : end] - echo, echo)
    hiss = chance.normal(0, 0.1, (20, 2 * FRAME))
    echoes = np.concatenate([predictor.predict(each, 0) for each in hiss][10:])
    assert decibels(echoes) < decibels(0.3 * hiss.ravel()) + 1
