import subprocess
import sys
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
import soundfile
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

from scripts.sounds.render import RECIPES, folder_of, rendered
from tests.harness.worlds import PICTURES, WORLDS
from voice_game import assets
from voice_game.audio.samples import BEDTIME_DB, PEAK, decibels
from voice_game.games.dodo.tiles import CRIES, SHAPES, SPECIALS, THINGS
from voice_game.games.malin.tiles import COLOURS, FACES, SYMBOLS
from voice_game.storytelling.tiles import UNKNOWN

ROOT = Path(__file__).resolve().parent.parent
REAL = ROOT.parent / "shared" / "audio" / "sounds-animals"
RATE = 24_000
HOP = 0.01

SECONDS = {
    **dict.fromkeys(SPECIALS, (1, 1.8)),
    **dict.fromkeys(THINGS, (0.4, 0.99)),
    **dict.fromkeys(SHAPES, (0.48, 0.52)),
    **dict.fromkeys(PICTURES, (0.5, 1.2)),
    **dict.fromkeys(("record-start", "record-end"), (0.38, 0.4)),
    **dict.fromkeys(("swap", "page", "steal", "bonus-line", "bonus-hand", UNKNOWN), (0.3, 1)),
    **dict.fromkeys(("point", "lay"), (0.05, 0.3)),
    **dict.fromkeys(FACES, (0.4, 0.45)),
    "rustle": (0.65, 0.75),
    "ready": (1.1, 1.2),
    "lullaby": (2.8, 3.2),
    "goodnight": (6.5, 7.5),
    "surprise": (0.5, 1),
    **dict.fromkeys(WORLDS, (1.8, 2.2)),
}
FREQUENT = ("rustle", *SPECIALS, *THINGS)
SECONDS |= {f"{name}.{take}": SECONDS[name] for name in FREQUENT for take in (2, 3)}
LOOPS = [f"{world}-ambience" for world in WORLDS]
FILES = assets.sounds()


def shipped(name):
    return soundfile.read(FILES[name])[0]


def frames(wave, rate=RATE, seconds=0.02):
    return sliding_window_view(wave, round(seconds * rate))[:: round(HOP * rate)]


def levels(wave, rate=RATE):
    return np.array([decibels(frame) for frame in frames(wave, rate)])


def centroid(wave):
    power = np.abs(np.fft.rfft(wave)) ** 2
    return np.average(np.fft.rfftfreq(len(wave), 1 / RATE), weights=power)


def pitch_of(frame, rate):
    """By autocorrelation, between 250 and 1000 Hz; the shortest strong period avoids octaves."""
    shortest, longest = rate // 1000, rate // 250
    likeness = np.correlate(frame, frame, "full")[len(frame) - 1 :][shortest:longest]
    peaks = (likeness == ndimage.maximum_filter1d(likeness, 7)) & (likeness >= 0.9 * likeness.max())
    return rate / (shortest + peaks.argmax())


class Call(NamedTuple):
    start: float
    seconds: float
    pitch: np.ndarray


def calls(wave, rate=RATE):
    """The stretches within 15 dB of the loudest moment."""
    level, windows = levels(wave, rate), frames(wave, rate)
    labels, _ = ndimage.label(level > level.max() - 15)
    return [
        Call(
            span.start * HOP,
            (span.stop - span.start) * HOP,
            ndimage.median_filter([pitch_of(frame, rate) for frame in windows[span]], 3),
        )
        for (span,) in ndimage.find_objects(labels)
        if span.stop - span.start > 2
    ]


def habits(found):
    """The typical and the longest call, and how fast pitch moves in semitones a second."""
    steps = np.concatenate([np.abs(np.diff(12 * np.log2(call.pitch))) for call in found])
    lengths = [call.seconds for call in found]
    return np.median(lengths), max(lengths), np.mean(steps[steps < 4]) / HOP


def test_every_sound_is_shipped_and_has_a_recipe():
    assert set(FILES) == {*SECONDS, *LOOPS} == set(RECIPES)
    assert all(path.parent == folder_of(name) for name, path in FILES.items())


@pytest.mark.parametrize("name", SECONDS)
def test_format_length_level_and_edges(name):
    info, wave = soundfile.info(FILES[name]), shipped(name)
    assert (info.channels, info.samplerate, info.subtype) == (1, RATE, "PCM_16")
    assert SECONDS[name][0] <= info.duration <= SECONDS[name][1]
    level = levels(wave)
    assert decibels(frames(wave)[level > level.max() - 20].ravel()) == pytest.approx(
        BEDTIME_DB, abs=1
    )
    assert np.abs(wave).max() < PEAK
    assert level.max() < BEDTIME_DB + 11, "startling"
    assert level[0] > BEDTIME_DB - 18, "starts late"
    assert np.abs(wave[:6]).max() < 0.003, "clicks at the start"
    assert np.abs(wave[-48:]).max() < 0.001, "cut off at the end"
    power = np.abs(np.fft.rfft(frames(wave) * np.hanning(480))) ** 2
    assert power[:, 220:].sum(axis=1).max() < 1e-4 * power.sum(axis=1).max(), "clicks inside"


@pytest.mark.parametrize("name", RECIPES)
def test_the_shipped_file_is_what_its_recipe_renders(name):
    np.testing.assert_allclose(shipped(name), rendered(name), atol=2e-4)


@pytest.mark.parametrize("name", FREQUENT)
def test_takes_differ_in_rhythm_and_not_only_in_their_noise(name):
    takes = [levels(shipped(name + take)).clip(BEDTIME_DB - 25) for take in ("", ".2", ".3")]
    for one, other in combinations(takes, 2):
        both = min(len(one), len(other))
        assert np.abs(one[:both] - other[:both]).mean() > 2


@pytest.mark.parametrize("name", LOOPS)
def test_an_ambience_is_even_and_loops_with_no_join(name):
    info, wave = soundfile.info(FILES[name]), shipped(name)
    assert (info.channels, info.samplerate, info.subtype, info.duration) == (1, RATE, "PCM_16", 20)
    assert decibels(wave) == pytest.approx(BEDTIME_DB, abs=0.1)
    assert np.abs(wave).max() < PEAK
    joined = np.roll(wave, RATE // 2)
    level = np.array([decibels(part) for part in joined.reshape(-1, RATE // 4)])
    assert np.abs(np.diff(level)).max() < 3, "something sudden"
    assert np.abs(level - BEDTIME_DB).max() < 6, "a gust or a gap"
    # There is nothing this high in the sound itself, so a step at the join would stand out.
    top = (np.abs(np.fft.rfft(frames(joined) * np.hanning(480))) ** 2)[:, 220:].sum(axis=1)
    assert top.max() < 10 * np.median(top), "a click"


@pytest.mark.parametrize("name", ["record-start", "record-end"])
def test_a_chime_has_died_away_before_the_microphone_opens(name):
    assert levels(shipped(name))[-1] < -65


def test_goodnight_fades():
    first, middle, last = map(decibels, np.array_split(shipped("goodnight"), 3))
    assert first > middle + 2 > last + 6


def test_shapes_differ_in_both_beats_and_register():
    def beats(wave):
        rising = np.diff(levels(wave), prepend=-120) > 4
        return ndimage.label(rising)[1]

    counted = {shape: beats(shipped(shape)) for shape in SHAPES}
    assert counted == {"circle": 1, "heart": 2, "triangle": 3, "square": 4}
    for one, other in combinations(SHAPES, 2):
        assert abs(np.log2(centroid(shipped(one)) / centroid(shipped(other)))) > 0.5


def test_a_tiles_colour_is_its_note_and_its_picture_its_sound():
    def note(wave):
        return np.fft.rfftfreq(len(wave), 1 / RATE)[np.abs(np.fft.rfft(wave)).argmax()]

    semitones = 12 * np.log2([[note(shipped(f"{c}-{s}")) for s in SYMBOLS] for c in COLOURS])
    assert np.ptp(semitones, axis=1).max() < 0.3
    assert np.diff(semitones[:, 0]).min() > 3.7

    def shape(wave):
        """How its level moves, and how much of it is hiss."""
        hiss = np.median(np.abs(np.fft.rfft(frames(wave) * np.hanning(480)))[:, 40:120], axis=1)
        return np.hstack([levels(wave).clip(BEDTIME_DB - 25), 20 * np.log10(hiss + 0.003)])

    rhythms = {face: shape(shipped(face)) for face in FACES}
    for face, rhythm in rhythms.items():
        others = (other for other in FACES if other != face)
        nearest = min(others, key=lambda other: np.abs(rhythms[other] - rhythm).mean())
        assert nearest.split("-")[1] == face.split("-")[1]


def test_the_cat_is_one_long_arch_through_a_closing_mouth():
    (meow,) = calls(shipped("cat"))
    assert meow.seconds > 0.8
    assert meow.pitch.max() > 1.2 * max(meow.pitch[0], meow.pitch[-1])
    _, opened, _, closing = np.array_split(shipped("cat")[:RATE], 4)
    assert centroid(opened) > 1.4 * centroid(closing)


def test_the_hen_clucks_quickly_then_breaks_into_a_high_squawk():
    found = calls(shipped("hen"))
    clucks, squawk = found[:4], max(found, key=lambda call: call.seconds)
    assert all(cluck.seconds < 0.08 for cluck in clucks)
    assert np.diff([cluck.start for cluck in clucks]).max() < 0.25
    assert squawk.seconds > 0.25
    assert np.median(squawk.pitch) > 1.5 * np.median(np.hstack([c.pitch for c in clucks]))


def test_the_dog_gives_spaced_barks_that_each_rise_and_fall():
    barks = calls(shipped("dog"))
    assert len(barks) == 3
    assert np.diff([bark.start for bark in barks]).min() > 0.3
    for bark in barks:
        assert 0.1 < bark.seconds < 0.2
        rise, fall = np.array_split(bark.pitch, 2)
        assert bark.pitch.max() > 1.15 * max(rise.min(), fall.min())


@pytest.mark.skipif(not REAL.is_dir(), reason="needs the recordings of real animals")
def test_the_cries_differ_as_real_ones_do():
    ours = {animal: habits(calls(shipped(animal))) for animal in CRIES}
    real = {
        animal: np.median(
            [habits(calls(*soundfile.read(path))) for path in REAL.glob(f"{animal}_*.flac")], axis=0
        )
        for animal in CRIES
    }
    for animal in CRIES:
        distance = {other: np.linalg.norm(np.log(ours[animal] / real[other])) for other in CRIES}
        assert min(distance, key=distance.get) == animal


@pytest.mark.full
def test_the_script_renders_by_name_and_refuses_what_it_cannot_do(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "scripts.sounds.render", *arguments]
        return subprocess.run(command, capture_output=True, text=True, cwd=ROOT)

    assert run("point", "--into", tmp_path / "out").returncode == 0
    written = soundfile.read(tmp_path / "out" / "point.flac")[0]
    np.testing.assert_allclose(written, shipped("point"), atol=2e-4)
    assert "no sound is called moo" in run("moo", "--into", tmp_path / "out").stderr
    assert "cannot write in" in run("point", "--into", tmp_path / "out/point.flac").stderr
