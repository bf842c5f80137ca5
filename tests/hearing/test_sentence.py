import numpy as np
import pytest

from tests.harness.speech import (
    RECORDINGS,
    load,
    play_to,
    say,
    scene,
    seconds,
    television,
    vacuum_cleaner,
)
from voice_game.audio.samples import decibels
from voice_game.hearing.endpointing.frames import FRAME, split_frames
from voice_game.hearing.endpointing.sentence import SentenceListener


def trimmed(samples):
    """Without the silence around it, and at the level of the median child."""
    levels = np.array([decibels(frame) for frame in split_frames(samples)])
    loud = np.flatnonzero(levels > levels.max() - 20)
    return samples[loud[0] * FRAME : (loud[-1] + 1) * FRAME] * 10 ** ((-18 - levels.max()) / 20)


def sentences(step):
    """Three words each: real children's where there are recordings."""
    if RECORDINGS.is_dir():
        files = sorted(RECORDINGS.glob("child-words/*.flac"), key=lambda f: f.name.split("_")[1:])
        starts = range(0, len(files) - 2, 3 * step)
        return [[trimmed(load(file)) for file in files[at : at + 3]] for at in starts]
    texts = ("once upon midnight", "the dragon sneezed", "she flew home")
    return [[say(word) for word in text.split()] for text in texts]


def assert_all_kept(parts, **settings):
    listener = SentenceListener(**settings)
    finished, at = play_to(listener, scene(1, *parts, 9))
    first, last = listener.span()
    end = 1 + seconds(scene(*parts))
    assert finished
    assert first <= 1.05  # A quiet "s" can begin below the room's hiss.
    assert end <= last < end + 1
    assert at < end + (8 if settings else 4)


@pytest.mark.parametrize("step", [12, pytest.param(1, marks=pytest.mark.full)])
@pytest.mark.parametrize("gain_db", [0, -25])
class TestNoWordIsLost:
    def test_long_pauses(self, step, gain_db):
        for a, b, c in sentences(step):
            gain = 10 ** (gain_db / 20)
            assert_all_kept([a * gain, 2.5, b * gain, 2.5, c * gain])

    def test_longer_pauses_with_patience(self, step, gain_db):
        for a, b, c in sentences(step):
            gain = 10 ** (gain_db / 20)
            assert_all_kept([a * gain, 6, b * gain, 0.3, c * gain], patient=True)

    def test_repeated_first_syllables(self, step, gain_db):
        for words in sentences(step):
            a, b, c = (word * 10 ** (gain_db / 20) for word in words)
            syllable = a[: np.abs(a).argmax() + 4 * FRAME]  # Into its vowel.
            assert_all_kept([syllable, 0.4, syllable, 0.6, syllable, 0.3, a, 0.2, b, 0.2, c])

    def test_a_voice_that_drops(self, step, gain_db):
        for a, b, c in sentences(step):
            assert_all_kept([a, 0.2, b, 0.5, c * 10 ** (gain_db / 20)])


def test_a_vacuum_cleaner_does_not_hold_the_recording_open():
    speech = scene(1, say("the dragon flew over the castle and went to bed"), 8)
    listener = SentenceListener()
    finished, at = play_to(listener, speech + 0.2 * vacuum_cleaner(seconds(speech)))
    assert finished
    assert seconds(speech) - 8 < listener.span()[1] < at < seconds(speech) - 3


def test_a_noisy_room_cannot_hold_the_recording_open():
    thump = 0.1 * np.sin(np.arange(3000) * 0.03)
    finished, at = play_to(SentenceListener(), scene(1, say("the castle"), *[1, thump] * 20))
    assert finished
    assert at < 9


def test_a_television_is_cut_off_at_two_minutes():
    assert play_to(SentenceListener(), television(125)) == (True, pytest.approx(120, abs=0.1))


def test_press_to_finish_outlasts_any_pause():
    listener = SentenceListener(press_to_finish=True)
    assert play_to(listener, scene(1, say("the castle"), 20)) == (None, None)
    assert listener.span() == pytest.approx((0.5, 1.5 + seconds(say("the castle"))), abs=0.2)


def test_silence_neither_begins_nor_ends_a_sentence():
    listener = SentenceListener()
    assert play_to(listener, scene(10)) == (None, None)
    assert not listener.began
    assert listener.voiced_seconds == 0
    assert listener.span() == (0, listener.seconds)
