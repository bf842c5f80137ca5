"""Transcribed clips as the adapted encoder hears them in made-up rooms, with their phones."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scripts.training.augmentation import Augmenter, as_an_answer
from scripts.training.lora_targets import BASE
from tests.harness.speech import load
from voice_game.audio.samples import HEARING_RATE, Clip
from voice_game.hearing.features.mel import COLUMNS_PER_SECOND
from voice_game.hearing.scorers.phones.pronouncing import (
    DICTIONARY_FILE,
    Dictionary,
    Phones,
    installed_models,
)
from voice_game.hearing.scorers.whisper.lora import QUIET_SECONDS
from voice_game.hearing.scorers.whisper.model import ROWS_PER_SECOND, Whisper

_LONGEST_SECONDS = 4.5
# espeak-ng's letters for languages other than English. Open and closed E and O are not told apart.
_NEAREST = {
    "AN": "ɑ̃", "IN": "ɛ̃ œ̃", "ON": "ɔ̃", "EU": "ø œ", "UE": "y ɥ", "RH": "ʁ x χ ç", "RR": "r ɾ",
    "AA": "a ɑ", "AH": "ə ɐ ʌ ɤ", "EH": "e ɛ", "IY": "i", "IH": "ɪ ɨ", "AO": "o ɔ ɵ", "UW": "u ʊ",
    "B": "b β", "CH": "tʃ", "D": "d", "DH": "ð", "F": "f", "G": "ɡ ɣ ɟ", "HH": "h", "JH": "dʒ",
    "K": "k c", "L": "l ɫ ɭ ʎ", "M": "m", "N": "n ɲ", "NG": "ŋ", "P": "p", "S": "s", "SH": "ʃ ɕ",
    "T": "t", "TH": "θ", "V": "v", "W": "w", "Y": "j ʝ", "Z": "z", "ZH": "ʒ ʑ",
}  # fmt: skip
_BY_LETTER = {letter: phone for phone, letters in _NEAREST.items() for letter in letters.split()}
_LETTER = re.compile("|".join(sorted(_BY_LETTER, key=len, reverse=True)))


@dataclass(frozen=True)
class PhoneTarget:
    voice: str
    rows: NDArray[np.float16]
    phones: Phones


def phones_in(text: str, language: str, dictionary: Dictionary) -> Phones | None:
    """None if a word is not in the dictionary, or espeak-ng takes it for another language's."""
    if language == "en":
        ways = [dictionary.ways(word) for word in re.findall(r"[\w']+", text.lower())]
        return tuple(phone for each in ways for phone in each[0]) if all(ways) else None
    command = ["espeak-ng", "-q", "--ipa", "-v", language, "--stdin"]
    letters = subprocess.check_output(command, input=text, encoding="utf-8").replace("ɲ", "nj")
    if language == "fr":
        letters = letters.replace("ə", "ø")
    if language == "ru":  # espeak-ng writes its "ы" as "y".
        letters = letters.replace("y", "ɨ")
    return None if "(" in letters else tuple(_BY_LETTER[each] for each in _LETTER.findall(letters))


def phone_targets(clips: list[Path], seed: int) -> Iterator[PhoneTarget]:
    """A clip's folder ends in its language, as "kokoro-fr" does."""
    whisper, models, chance = Whisper(BASE), installed_models(), np.random.default_rng(seed)
    assert models is not None
    dictionary, augmenter = Dictionary(models / DICTIONARY_FILE), Augmenter(chance)
    for path in clips:
        if not (samples := load(path)).any():
            continue
        rate = 200 * round(HEARING_RATE * chance.uniform(0.86, 1.16) / 200)
        dry = as_an_answer(Clip(samples, rate).at(HEARING_RATE), chance)
        voice, seconds = path.parent.name, len(dry) / HEARING_RATE
        text = path.with_suffix(".txt").read_text(encoding="utf-8")
        phones = phones_in(text, voice.rpartition("-")[2], dictionary)
        if phones is not None and seconds <= _LONGEST_SECONDS:
            columns = 2 * round((seconds + QUIET_SECONDS) * COLUMNS_PER_SECOND / 2)
            rows = np.asarray(whisper.encode_mel(augmenter.mel_of(dry, columns)))[0]
            kept = rows[: round(seconds * ROWS_PER_SECOND)].astype(np.float16)
            yield PhoneTarget(voice, kept, phones)
