"""Sound and questions for the hearing tests and benchmarks."""

import csv
import os
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.harness.voices import espeak_wave
from voice_game.assets import LANGUAGES
from voice_game.audio.samples import HEARING_RATE, Clip, silence
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.ears import Ears
from voice_game.hearing.endpointing.frames import FRAME_SECONDS, split_frames
from voice_game.hearing.endpointing.vad import VoiceDetector
from voice_game.provision.registry import recognisers
from voice_game.worker.engine import EngineSetup, in_a_child

_BESIDE_THE_PROJECT = Path(__file__).resolve().parents[3] / "shared" / "audio"
RECORDINGS = Path(os.environ.get("VOICE_GAME_RECORDINGS") or _BESIDE_THE_PROJECT)
needs_recordings = pytest.mark.skipif(
    not RECORDINGS.is_dir(), reason="no recordings: see docs/contributors/hearing.md"
)


def still_wrong(reason):
    """Marks what the game gets wrong today. The test fails once that is mended."""
    return pytest.mark.xfail(strict=True, raises=AssertionError, reason=reason)


def ears_of(whisper, vosk):
    """From a list of Whisper's model folders and one of Vosk's. Either may be left out."""
    kinds, models = recognisers(), {"whisper": whisper, "vosk": [vosk] if vosk else []}
    setups = {name: EngineSetup(tuple(folders)) for name, folders in models.items() if folders}
    return Ears([in_a_child(name, kinds[name], setup) for name, setup in setups.items()])


@cache
def wording(language):
    return tomllib.loads((LANGUAGES / language / "hearing.toml").read_text("utf-8"))


def offer(*choices, language="en"):
    """The vocabulary of `voice-game hear --choices`."""
    tables = wording(language)
    options = {choice: (choice,) for choice in choices}
    return Vocabulary(language, options, tables["commands"], tables["hearing"])


def read_table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def load(file):
    return Clip(*soundfile.read(file, dtype="float32")).at(HEARING_RATE)


@cache
def say(text, voice="en-us", pitch=60):
    """Synthetic speech with no silence at either end."""
    samples = 0.5 * load(espeak_wave(text, voice, pitch))
    audible = np.flatnonzero(np.abs(samples) > 0.003)
    return samples[audible[0] : audible[-1]]


def scene(*parts, floor_db=-66):
    """Sounds, and pauses given in seconds, one after another in a quiet room."""
    samples = np.concatenate([silence(p, HEARING_RATE) if np.isscalar(p) else p for p in parts])
    hiss = np.random.default_rng(0).normal(0, 10 ** (floor_db / 20), len(samples))
    return (samples + hiss).astype(np.float32)


def seconds(samples):
    return len(samples) / HEARING_RATE


def looped(samples, length):
    return np.resize(samples, round(length * HEARING_RATE))


def television(length):
    return looped(say("Heavy rain is expected across northern regions during the weekend"), length)


def vacuum_cleaner(length):
    if RECORDINGS.is_dir():
        return looped(load(min(RECORDINGS.glob("sounds-household/vacuum*"))), length)
    time = np.arange(round(length * HEARING_RATE)) / HEARING_RATE
    roar = np.random.default_rng(1).normal(0, 0.05, len(time))
    return (roar + 0.03 * np.sin(2 * np.pi * 430 * time)).astype(np.float32)


def play_to(listener, samples):
    """What ended the turn and after how many seconds; (None, None) if nothing did."""
    detector = VoiceDetector()
    for number, frame in enumerate(split_frames(samples), 1):
        if result := listener.feed(frame, detector.probability(frame)):
            return result, number * FRAME_SECONDS
    return None, None
