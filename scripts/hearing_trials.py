"""Questions drawn at random for labelled recordings, to fit and try the hearing on."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.signal import fftconvolve, lfilter

from tests.hearing.speech import load, read_table, say, scene
from voice_game.audio.samples import HEARING_RATE, Clip, Samples
from voice_game.hearing.vosk_recogniser import pcm
from voice_game.hearing.wording import words_of
from voice_game.languages.loading import load_language

CHOICES = 4
_WORDS, _SENTENCES = "child-words", "child-sentences"
_LEAST_LETTERS = 4  # Shorter words in a sentence are mostly "the" and "can", and barely spoken.
_CHILD_SPEED = 0.85
_SYNTHETIC = "synthetic"
_VOICES = {"en": ("en-us", "en-gb+f3"), "fr": ("fr", "fr+f3")}
Question = tuple[list[str], str | None]  # The choices, and the right one.


@dataclass(frozen=True)
class Recording:
    group: str
    speaker: str
    language: str
    text: str
    samples: Samples


def recordings(manifest: Path) -> list[Recording]:
    """The manifest's own, and three more groups so that the fit is not for clean numbers alone."""
    from pocketsphinx import Decoder  # Late, as some Pythons have only its model.

    listed = [
        Recording(
            row["set"],
            row["speaker"],
            row["language"] or "en",
            row["text"],
            load(manifest.parent / row["path"]),
        )
        for row in read_table(manifest)
    ]
    aligner = Decoder(lm=None, loglevel="FATAL")
    sentences = [each for each in listed if each.group == _SENTENCES]
    cut = [word for sentence in sentences for word in _cut_up(sentence, aligner)]
    chance = np.random.default_rng(0)
    far = [_across_a_bedroom(each, chance) for each in listed if each.group == _WORDS]
    return [*listed, *cut, *far, *_synthetic()]


def questions(recording: Recording, others: list[Recording], seed: int) -> Iterator[Question]:
    """With and without a word that it holds."""
    chance, said = random.Random(seed), recording.text
    texts = {
        other.text
        for other in others
        if other.language == recording.language and other.group != _SYNTHETIC
    }
    everything = sorted({saying for text in texts for saying in _sayings(text)})
    # Short words, and above all numbers, are the easiest to mistake for one another.
    short = sorted(text for text in texts if len(words_of(text)) == 1 and len(text) <= 5)
    stems = {word.rstrip("s") for word in words_of(said)}
    for pool in (everything, short):
        unsaid = [saying for saying in pool if words_of(saying)[-1].rstrip("s") not in stems]
        yield chance.sample(unsaid, CHOICES), None
        if not said.startswith("["):  # A noise is labelled in brackets.
            answer = chance.choice(_sayings(said))
            yield [answer, *chance.sample(unsaid, CHOICES - 1)], answer
            if chance.random() < 0.15:  # "Blue" must not pass for "blue bird".
                longer = f"{answer} {chance.choice(unsaid)}"
                yield [longer, *chance.sample(unsaid, CHOICES - 1)], None


def _sayings(text: str) -> list[str]:
    """What a recording could answer: its only word, or its longer words and its last two."""
    words = words_of(text)
    if len(words) == 1:
        return list(words)
    return [word for word in words if len(word) >= _LEAST_LETTERS] + [" ".join(words[-2:])]


def _cut_up(sentence: Recording, aligner: Any) -> Iterator[Recording]:
    """The boundaries are model-labelled, by forced alignment, so a few will be off."""
    if not all(map(aligner.lookup_word, sentence.text.split())):
        return
    slowed = Clip(sentence.samples, round(HEARING_RATE * _CHILD_SPEED)).at(HEARING_RATE)
    aligner.set_align_text(sentence.text)
    aligner.start_utt()
    aligner.process_raw(pcm(slowed), full_utt=True)
    aligner.end_utt()
    for segment in aligner.seg() or ():
        word = segment.word.partition("(")[0]
        if word.isalpha() and len(word) >= _LEAST_LETTERS:
            frames = np.array([max(0, segment.start_frame - 2), segment.end_frame + 3])
            first, last = (frames * _CHILD_SPEED * HEARING_RATE / 100).astype(int)
            samples = scene(0.3, sentence.samples[first:last], 0.3)
            yield replace(sentence, group="child-words, cut", text=word, samples=samples)


def _across_a_bedroom(recording: Recording, chance: np.random.Generator) -> Recording:
    """With reverberation as loud as half the voice, and a hum 15 to 30 dB under it."""
    time = np.linspace(0, 1, int(chance.uniform(0.25, 0.5) * HEARING_RATE))
    room = chance.normal(size=len(time)) * 10 ** (-3 * time)
    room *= 0.5 / np.linalg.norm(room)
    room[0] = 1
    voice = np.pad(fftconvolve(recording.samples, room), (0, HEARING_RATE // 2))
    hum = lfilter([1], [1, -0.9], chance.normal(size=len(voice)))
    hum *= recording.samples.std() / hum.std() * 10 ** (-chance.uniform(15, 30) / 20)
    samples = np.asarray(voice + hum, np.float32)
    return replace(recording, group="child-words, far", samples=samples)


def _synthetic() -> Iterator[Recording]:
    """Some of the game's own words, as a child's communication device would say them."""
    for code, voices in _VOICES.items():
        language = load_language(code)
        names = sorted({language.form(noun).lower() for noun in language.table("nouns")})
        for number, name in enumerate(name for name in names if name.isalpha()):
            voice = voices[number % len(voices)]
            yield Recording(_SYNTHETIC, voice, code, name, scene(0.3, say(name, voice, 75), 0.3))
