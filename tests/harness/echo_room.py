"""Simulated rooms for the echo guard: far faster than the real-time virtual room."""

import functools
from dataclasses import dataclass

import numpy as np
import soundfile
from scipy.signal import fftconvolve, resample

from tests.harness.voices import espeak_wave
from voice_game.audio.echo import EchoGuard
from voice_game.audio.echo_delay import FRAME
from voice_game.audio.samples import BEDTIME_DB, Clip, decibels, silence
from voice_game.audio.samples import HEARING_RATE as RATE
from voice_game.hearing.endpointing.vad import VoiceDetector

PROMPTS = (
    "Who would you like to be? The bear, the rabbit, the cat or the mouse?",
    "Which shape shall we feel for? Circle, square, star or triangle?",
    "You already have a toothbrush. Would you like to swap? Say yes or no.",
    "Blue bird, or red flower? You can also say help, wait, or stop.",
    "It is the castle! Tell me what happens next in our story.",
    "Shall we play again, or listen to last night's story?",
    "Did you say bear?",
    "Three points for the green leaf. Another tile, or done?",
)


def at_level(samples, level=BEDTIME_DB):
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    levels = np.array([decibels(frame) for frame in frames])
    audible = frames[levels > levels.max() - 25].ravel()
    return (samples * 10 ** ((level - decibels(audible)) / 20)).astype(np.float32)


def load(file):
    samples, rate = soundfile.read(file, dtype="float32")
    return at_level(Clip(samples, rate).at(RATE))


@functools.cache
def espeak(text, voice="en-gb", pitch=50):
    return np.trim_zeros(load(espeak_wave(text, voice, pitch)))


def music_box():
    """Three seconds of plucked notes, some repeated: the worst case for finding a delay."""
    tune = silence(3, RATE)
    time = np.arange(RATE) / RATE
    for beat, pitch in enumerate((523, 523, 784, 784, 880, 880, 784)):
        note = np.sin(2 * np.pi * pitch * time) * np.exp(-5 * time)
        note += 0.2 * np.sin(2 * np.pi * 4.1 * pitch * time) * np.exp(-20 * time)
        tune[beat * RATE // 3 :][:RATE] += note * np.minimum(1, time / 0.004)
    return at_level(tune)


@dataclass(frozen=True)
class Acoustics:
    gain: float = 0.3
    delay: float = 0.2
    reverberation: float = 0.0  # Seconds to fall by 60 dB; as loud in all as the direct sound.
    noise_db: float = -60
    clip_at: float = 1.0
    drift_ppm: float = 0.0
    seed: int = 0

    def hear(self, played):
        random = np.random.default_rng(self.seed)
        response = np.ones(1)
        if self.reverberation:
            time = np.arange(round(self.reverberation * RATE)) / RATE
            response = random.normal(size=len(time)) * 10 ** (-3 * time / self.reverberation)
            response[:40] = 0
            response /= np.linalg.norm(response)
            response[0] = 1
        response *= self.gain / np.linalg.norm(response)
        sound = np.clip(played, -self.clip_at, self.clip_at)
        if self.drift_ppm:
            sound = resample(sound, round(len(sound) * (1 + self.drift_ppm / 1e6)))
        echo = np.concatenate([silence(self.delay, RATE), fftconvolve(sound, response)])
        noise = random.normal(size=len(played)) * 10 ** (self.noise_db / 20)
        return np.clip(echo[: len(played)] + noise, -1, 1).astype(np.float32)


def random_acoustics(seed):
    random = np.random.default_rng(seed)
    return Acoustics(
        gain=(0.5, random.uniform(0.1, 0.5), random.uniform(0, 0.1), 0.5, 0)[seed % 5],
        delay=random.uniform(0.02, 0.95),
        reverberation=(0, 0.25, 0.45)[seed % 3],
        noise_db=(-60, -45)[seed % 2],
        seed=seed,
    )


def script(sounds, gap=1.5):
    """What the speaker plays, and the seconds at which each sound begins and ends."""
    parts, spans, now = [silence(0.3, RATE)], [], 0.3
    for sound in sounds:
        parts += [sound, silence(gap, RATE)]
        spans.append((now, now + len(sound) / RATE))
        now = spans[-1][1] + gap
    return np.concatenate(parts), spans


def new_guard():
    return EchoGuard(VoiceDetector().probability)


class Run:
    """What a guard made of a stretch of sound; `times` are the ends of its frames."""

    def __init__(self, microphone, played, guard=None):
        self.guard = guard or new_guard()
        frames, trusted = [], []
        for start in range(0, len(played) - FRAME + 1, FRAME):
            part = slice(start, start + FRAME)
            frames.append(self.guard.process(microphone[part], played[part]))
            trusted.append(self.guard.can_talk_over)
        self.samples = np.concatenate([frame.samples for frame in frames])
        self.times = np.arange(1, len(frames) + 1) * FRAME / RATE
        self.echoing = np.array([frame.echoing for frame in frames])
        self.trusted = np.array(trusted)
        self.interruptions = self.times[[frame.interrupted for frame in frames]]


def onset(samples):
    """Seconds until a recording first comes within 15 dB of its own level."""
    frames = range(0, len(samples), FRAME)
    floor = decibels(samples) - 15
    return next(at for at in frames if decibels(samples[at : at + FRAME]) > floor) / RATE
