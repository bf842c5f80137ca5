"""Questions drawn at random for labelled recordings, to fit and try the hearing on."""

import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from tests.harness import bedrooms
from tests.harness.speech import load, read_table, say, scene
from voice_game.audio.samples import HEARING_RATE, Clip, Samples
from voice_game.hearing.scorers.vosk import pcm
from voice_game.hearing.wording import words_of
from voice_game.languages.loading import load_language

CHOICES = 4
_SENTENCES, _ADULTS = "child-sentences", "en-commands"
_LEAST_LETTERS = 4  # Shorter words in a sentence are mostly "the" and "can", and barely spoken.
_CHILD_SPEED = 0.85
_NOISE_VARIANTS = 14
_SYNTHETIC = "synthetic"
_VOICES = {"en": ("en-us", "en-gb+f3"), "fr": ("fr", "fr+f3")}
Question = tuple[list[str], str | None]  # A question has its choices, and the right one.


@dataclass(frozen=True)
class Recording:
    group: str
    speaker: str
    language: str
    text: str
    samples: Samples

    @property
    def is_noise(self) -> bool:
        return self.text.startswith("[")


def is_kept_from_dereverberation(group: str, speaker: str) -> bool:
    """About half of the children are left out of training the dereverberation network."""
    return group.startswith("child") and zlib.crc32(speaker.encode()) % 2 == 1


def is_kept_from_lora(group: str, speaker: str) -> bool:
    """The LoRA learns only from about half of the children, and of the English commands."""
    return not group.startswith(("child", "en-")) or zlib.crc32(speaker.encode()) % 2 == 1


def recordings(manifest: Path) -> list[Recording]:
    """The manifest's own, words cut from its sentences, and synthetic speech: near, and far."""
    from pocketsphinx import Decoder  # Some Pythons have only its model, so this comes late.

    # The adults' commands are many and easy, so only a quarter of them are taken.
    listed = [
        Recording(
            row["set"],
            row["speaker"],
            row["language"] or "en",
            row["text"],
            load(manifest.parent / row["path"]),
        )
        for number, row in enumerate(read_table(manifest))
        if row["set"] != "rooms" and (row["set"] != _ADULTS or number % 4 == 0)
    ]
    aligner = Decoder(lm=None, loglevel="FATAL")
    sentences = [each for each in listed if each.group == _SENTENCES]
    cut = [word for sentence in sentences for word in _cut_up(sentence, aligner)]
    chance, synthetic = np.random.default_rng(0), list(_synthetic())[::2]
    far = [_across_a_bedroom(each, chance) for each in (*listed, *cut[1::2])]
    # French has few recordings, and is the harder to hear from afar.
    far += [_across_a_bedroom(each, chance) for each in 2 * listed if each.language == "fr"]
    return [*listed, *cut[::2], *synthetic, *far, *_more_noises(listed)]


def questions(recording: Recording, others: list[Recording], seed: int) -> Iterator[Question]:
    """Some questions offer a word that the recording holds, and some do not."""
    chance, said = random.Random(seed), recording.text
    texts = {
        other.text
        for other in others
        if other.language == recording.language and other.group != _SYNTHETIC and not other.is_noise
    }
    everything = sorted({saying for text in texts for saying in _sayings(text)})
    # Short words, and above all numbers, are the easiest to mistake for one another.
    short = sorted(text for text in texts if len(words_of(text)) == 1 and len(text) <= 5)
    stems = {word.rstrip("s") for word in words_of(said)}
    if recording.is_noise:  # A cough is most often taken for these.
        yield ["yes", "no", *chance.sample(everything, CHOICES - 2)], None
    for pool in (everything, short):
        unsaid = [saying for saying in pool if words_of(saying)[-1].rstrip("s") not in stems]
        yield chance.sample(unsaid, CHOICES), None
        if not recording.is_noise:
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
    dry, room = np.pad(recording.samples, HEARING_RATE // 2), bedrooms.echoes(chance)
    samples = bedrooms.across(dry, room, bedrooms.noise(chance), chance.uniform(11, 25))
    samples *= 10 ** (chance.uniform(-24, -12) / 20) / np.abs(samples).max()
    return replace(recording, group=f"{recording.group}, far", samples=samples)


def _more_noises(listed: list[Recording]) -> Iterator[Recording]:
    """Few noises get past the voice detector, so each comes again in parts, higher and lower."""
    chance = np.random.default_rng(1)
    for each in (each for each in listed if each.is_noise):
        for number in range(_NOISE_VARIANTS):
            rate = 400 * round(HEARING_RATE * chance.uniform(0.75, 1.25) / 400)
            part = each.samples[chance.integers(3 * HEARING_RATE) :][: 2 * HEARING_RATE]
            if np.abs(part).max(initial=0) > 0.01:
                varied = replace(each, samples=scene(0.3, Clip(part, rate).at(HEARING_RATE)))
                yield _across_a_bedroom(varied, chance) if number % 2 else varied


def _synthetic() -> Iterator[Recording]:
    """Some of the game's own words, as a child's communication device would say them."""
    for code, voices in _VOICES.items():
        language = load_language(code)
        names = sorted({language.form(noun).lower() for noun in language.section("nouns")})
        for number, name in enumerate(name for name in names if name.isalpha()):
            voice = voices[number % len(voices)]
            yield Recording(_SYNTHETIC, voice, code, name, scene(0.3, say(name, voice, 75), 0.3))
