"""Kokoro: the most natural voice, and about as slow to render as to hear."""

import json
import re
import textwrap
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from voice_game.audio.samples import Clip, Samples
from voice_game.messages import Message
from voice_game.speaking.director import paced
from voice_game.speaking.piper_voice import enter_espeak_data
from voice_game.speaking.voice import Voice, polished, rendering_threads
from voice_game.worker.engine import EngineSetup
from voice_game.worker.memory import return_free_memory

_RATE = 24_000
_STORYTELLING = 0.92  # Small children follow a little better below an adult's pace.
_STYLES = (510, 1, 256)  # A voice has one style for each number of phonemes.
_MOST_PHONEMES = 110  # In one run of the model, whose memory grows with the sound's length.
_LONE_WORD, _SHORT_TO_LONG = 11, (20, 44)  # These are numbers of phonemes.
# The French voice ignores the comma after a name, so that "Ours, on danse" becomes "ourson danse".
_NAME_FIRST, _SECONDS_AFTER_NAME = re.compile(r"([\w-]{3,},) (.+)"), 0.1
_AUDIBLE = 0.003
_SECONDS_BEFORE, _SECONDS_AFTER = 0.03, 0.1

# From patterns in espeak-ng's phonemes to those of misaki, which the model was trained on.
# It has one letter for each diphthong and affricate. French borrows these in English words.
_SHARED = {"dʒ": "ʤ", "tʃ": "ʧ", "aɪ": "I", "aʊ": "W", "eɪ": "A", "ɔɪ": "Y", "oʊ": "O"}
_ENGLISH = {
    **_SHARED,
    "ʔˌ?n̩": "tᵊn",
    "ʔ": "t",
    r"(\S)\N{COMBINING VERTICAL LINE BELOW}": r"ᵊ\1",
    "əl(?![ˈˌaæɐɑɒeəɚɛɜiɪᵻoɔuʊʌAIOWY])": "ᵊl",
    "ʲ(?=[oOə])": "j",
    r"ʲ|\N{COMBINING TILDE}": "",
    "r": "ɹ",
    "[xç]": "k",
    "ɬ": "l",
    "ɐ": "ə",
    "e(?!ə)": "A",
    "o": "ɔ",
}
_AMERICAN = {"ɜːɹ?": "ɜɹ", "ɚɹ?": "əɹ", "ɪə": "iə", "ː": "", "ɾ": "T"}
_BRITISH = {"əʊ": "Q", "eə": "ɛː", "iə": "ɪə", "æ": "a"}
_FRENCH = {**_SHARED, "əʊ": "Q", "ʲ": ""}


@dataclass(frozen=True)
class _Speaker:
    file: str
    espeak_voice: str
    letters: dict[str, str]  # These replacements are applied in order.
    # Some voices add a sound to a short phrase said slowly, so that "rond" becomes "ronde", and
    # "cat" "catta". Such a phrase is rendered this much faster, and then slowed.
    haste: float = 1.0
    needs_framing: bool = False


_SPEAKERS = {
    "en-us": _Speaker("af_heart.bin", "en-us", _ENGLISH | _AMERICAN),
    "en-gb": _Speaker("bf_emma.bin", "en", _ENGLISH | _BRITISH, haste=1.2),
    "fr-fr": _Speaker("ff_siwis.bin", "fr", _FRENCH, haste=1.3, needs_framing=True),
}


class KokoroVoice(Voice):
    title = Message("speaking.kokoro")
    libraries = ("piper", "onnxruntime")  # Piper brings the phonemiser.
    is_slow = says_lone_words = True

    def __init__(self, folder: Path, speaker: _Speaker, alone: bool = False) -> None:
        import onnxruntime
        from piper.phonemize_espeak import EspeakPhonemizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = rendering_threads(alone)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False
        # Without this, the longest sentence's memory would be held all evening.
        self._running = onnxruntime.RunOptions()
        self._running.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        self._speaker = speaker
        self._styles = np.fromfile(folder / speaker.file, np.float32).reshape(_STYLES)
        self._ids = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        (model,) = folder.glob("model*.onnx")  # Its makers publish it in several precisions.
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._phonemiser = EspeakPhonemizer(enter_espeak_data())

    @classmethod
    def load(cls, setup: EngineSetup) -> Self:
        return cls(setup.folders[0], _speaker_for(setup), setup.alone)

    @staticmethod
    def manner(setup: EngineSetup) -> str:
        speaker = _speaker_for(setup)
        # These words are part of the cache's key: a change to either way needs a new word.
        ways = {"names-apart": speaker.needs_framing, "with haste": speaker.haste != 1}
        return repr(([way for way, is_used in ways.items() if is_used], speaker.letters))

    def render(self, text: str, speed: float) -> Clip:
        if self._speaker.needs_framing and (called := _NAME_FIRST.fullmatch(text)):
            name, rest = (self._spoken(part, speed) for part in called.groups())
            pause = np.zeros(round(_SECONDS_AFTER_NAME * _RATE), np.float32)
            return polished(Clip(np.concatenate([name, pause, rest]), _RATE))
        return polished(Clip(self._spoken(text, speed), _RATE))

    def _spoken(self, text: str, speed: float) -> Samples:
        runs = runs_of(self.phonemes(text))
        sounds = [self._sound_of(run, speed) for run in runs if any(map(str.isalpha, run))]
        return_free_memory()
        samples = np.concatenate([np.zeros(0, np.float32), *sounds])
        # The model leaves up to half a second at each end, and pauses are the director's.
        if len(loud := np.flatnonzero(np.abs(samples) > _AUDIBLE)):
            start = max(0, loud[0] - round(_SECONDS_BEFORE * _RATE))
            samples = samples[start : loud[-1] + round(_SECONDS_AFTER * _RATE)]
        return samples

    def phonemes(self, text: str) -> str:
        # espeak-ng reads square brackets as phonemes, and swallows "…" with the space after it.
        clauses = []
        for clause in re.split(r"\s*(?:…|\.\.\.)\s*", re.sub(r"[\[\]\x00]", " ", text)):
            sentences = self._phonemiser.phonemize(self._speaker.espeak_voice, clause)
            clauses.append(" ".join("".join(sentence).strip() for sentence in sentences))
        written = "… ".join(clauses).replace(unicodedata.normalize("NFD", "ç"), "ç")
        for espeaks, kokoros in self._speaker.letters.items():
            written = re.sub(espeaks, kokoros, written)
        return "".join(letter for letter in written if letter in self._ids).strip()

    def _sound_of(self, phonemes: str, speed: float) -> Samples:
        if self._speaker.needs_framing:
            phonemes = framed(phonemes)
        haste = float(np.interp(len(phonemes), _SHORT_TO_LONG, (self._speaker.haste, 1)))
        return paced(Clip(self._run(phonemes, speed * haste), _RATE), 1 / haste).samples

    def _run(self, phonemes: str, speed: float) -> Samples:
        inputs = {
            "input_ids": np.array([[0, *(self._ids[letter] for letter in phonemes), 0]], np.int64),
            "style": self._styles[len(phonemes)],
            "speed": np.array([_STORYTELLING * speed], np.float32),
        }
        return np.asarray(self._session.run(None, inputs, self._running)[0][0], np.float32)


def framed(phonemes: str) -> str:
    """The French voice clips a lone word's first sound, and adds one at its question mark.

    It also adds one at a stop after a nasal vowel, so that "lapin" becomes "la peintre".
    """
    if len(phonemes) <= _LONE_WORD:
        phonemes = " " + re.sub(r"[?,]$", ".", phonemes)
    return re.sub("(?<=\N{COMBINING TILDE})[.!,]$", "", phonemes)


def runs_of(phonemes: str) -> list[str]:
    """A long sentence is parted at its punctuation, where a reader would breathe."""
    runs: list[str] = []
    for clause in re.split(r"(?<=[,:;.!?…]) ", phonemes):
        if runs and len(joined := f"{runs[-1]} {clause}") <= _MOST_PHONEMES:
            runs[-1] = joined
        else:
            runs += textwrap.wrap(clause, _MOST_PHONEMES)
    return runs


def _speaker_for(setup: EngineSetup) -> _Speaker:
    return next(_SPEAKERS[tag] for tag in setup.language_tags if tag in _SPEAKERS)
