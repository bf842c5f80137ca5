"""Speech for pretend children: real recordings where ../shared has them, else synthetic."""

import csv
import io
import os
import subprocess
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soundfile
from scipy.signal import fftconvolve

from tests.harness import models
from tests.harness.wine import UNDER_WINE
from voice_game.audio.files import read_sound
from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip
from voice_game.speaking.piper_voice import enter_espeak_data

SHARED = Path(__file__).resolve().parents[3] / "shared" / "audio"
PITCH = 1.12
TITLE = "The very big adventure"
SENTENCES = (
    "A big green dragon lived under the stairs",
    "My grandmother baked seven purple cakes",
    "The little boat sailed over the rainbow",
    "Everybody jumped into the muddy puddle",
    "A tiny robot was looking for his shoes",
    "Then it began to snow in the kitchen",
    "They found a ladder up to the moon",
    "The giraffe forgot where she had parked",
    "Three monkeys were painting the fence",
    "At last they all went home for supper",
)


@contextmanager
def _in_espeak_data():
    """A voice's worker may stay in that folder, but the tests must come back."""
    with chdir(os.curdir):
        yield enter_espeak_data()


@cache
def _piper():
    import piper

    models.fetch()
    model = next((models.MODELS / "piper-en").glob("*.onnx"))
    with _in_espeak_data() as data:
        return piper, piper.PiperVoice.load(model, espeak_data_dir=data)


def phonemes(text, voice):
    phonemiser = pytest.importorskip("piper.phonemize_espeak").EspeakPhonemizer
    with _in_espeak_data() as data:
        (sentence,) = phonemiser(data).phonemize(voice, text)
    return "".join(sentence)


@cache
def spoken(words, language="en"):
    """In a voice that is not quite the narrator's, and the same on every run."""
    if language != "en":
        return espeak(words, language)
    piper, voice = _piper()
    steady = piper.SynthesisConfig(length_scale=PITCH, noise_scale=0, noise_w_scale=0)
    with _in_espeak_data():
        chunks = [c.audio_float_array for c in voice.synthesize(f"{words.capitalize()}.", steady)]
    clip = evened(Clip(np.concatenate(chunks), voice.config.sample_rate))
    return Clip(clip.samples * 1.3, round(clip.rate * PITCH))


def espeak_wave(words, voice, pitch):
    if UNDER_WINE:
        pytest.skip("Wine lacks an espeak-ng program to speak for the pretend child")
    command = ["espeak-ng", "-v", voice, "-s", "150", "-p", str(pitch), "--stdout", words]
    return io.BytesIO(subprocess.check_output(command))


def espeak(words, voice):
    samples, rate = soundfile.read(espeak_wave(words, voice, 75), dtype="float32")
    return Clip(samples * 0.7, rate)


def recordings(folder, starting=""):
    return [read_sound(path) for path in sorted((SHARED / folder).glob(f"{starting}*.flac"))]


@cache
def story_sentences():
    """Long enough not to be asked for more, and each by another child."""
    if not SHARED.is_dir():
        return [spoken(sentence) for sentence in SENTENCES]
    with (SHARED / "manifest.tsv").open(encoding="utf-8") as file:
        rows = [
            row for row in csv.DictReader(file, delimiter="\t") if row["set"] == "child-sentences"
        ]
    by_child = {row["speaker"]: row for row in rows if len(row["text"].split()) >= 5}
    return [read_sound(SHARED / row["path"]) for row in by_child.values()]


def obliging_answer(question, told, language):
    """What moves the game on, or None to stay quiet. A story sentence is also added to `told`."""
    if question["topic"] == "sentence":
        sentences = story_sentences()
        told.append(sentences[len(told) % len(sentences)])
        return told[-1]
    if question["topic"] == "title":
        return spoken(TITLE, language)
    if question["kind"] != "story" and question.get("option") in (None, question["default"]):
        return spoken(question["default"], language)
    return None


def find(needle, haystack, rate=8_000, slack=0.0):
    """At what second of one clip another is most like it, and how alike (0 to 1).

    With `slack`, it is the first place that is within that much of the best.
    """
    small, large = needle.at(rate).astype(float), haystack.at(rate).astype(float)
    large = np.pad(large, len(small))
    energy = fftconvolve(large**2, np.ones(len(small)), "valid").clip(1e-4)
    likeness = fftconvolve(large, small[::-1], "valid") / np.sqrt(energy * np.dot(small, small))
    best = int(np.argmax(likeness >= likeness.max() - slack))
    return (best - len(small)) / rate, float(likeness.max())


def likeness_in_pieces(needle, haystack, seconds=0.5, slack=0.0):
    """As `find`, but a block dropped by a busy computer spoils one piece and not the whole."""
    size = round(seconds * needle.rate)
    starts = range(0, len(needle.samples) - size, size)
    loudest = sorted(starts, key=lambda s: -np.std(needle.samples[s : s + size]))[:3]
    pieces = {start: Clip(needle.samples[start : start + size], needle.rate) for start in loudest}
    found = [(find(piece, haystack, slack=slack), start) for start, piece in pieces.items()]
    return (
        float(np.median([at - start / needle.rate for (at, _), start in found])),
        float(np.median([alike for (_, alike), _ in found])),
    )


def assert_heard_in_order(clips, haystack):
    """An answer may also come back as an echo, so each is looked for after the one before."""
    rest = haystack.at(8_000)
    assert clips
    for place, clip in enumerate(clips):
        at, alike = likeness_in_pieces(clip, Clip(rest, 8_000), slack=0.05)
        assert alike > 0.85, (place, at, alike)
        rest = rest[max(0, round((at + clip.seconds / 4) * 8_000)) :]
