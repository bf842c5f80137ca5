"""What the adapted encoder should make of each clip: what the published one does, close by."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scripts.training.augmentation import as_an_answer
from scripts.training.trials import is_kept_from_lora
from tests.harness.speech import read_table
from voice_game import folders
from voice_game.audio.files import read_sound
from voice_game.audio.samples import HEARING_RATE, Clip, Samples
from voice_game.hearing.features.mel import COLUMNS_PER_SECOND
from voice_game.hearing.scorers.whisper.lora import ADAPTED_MODEL
from voice_game.hearing.scorers.whisper.model import Transcript, Whisper
from voice_game.hearing.wording import words_of

BASE = folders.models() / ADAPTED_MODEL
_ROW = 2 * HEARING_RATE // COLUMNS_PER_SECOND  # Each row of the encoder has this many samples.
_TEACHERS_WINDOW, _LONGEST = 10, 8
_LIKELIEST = 48  # The chances of this many tokens are kept.


@dataclass(frozen=True)
class Source:
    path: Path
    languages: list[str]  # One of these is drawn at random.
    is_child: bool = False
    text: str = ""  # This is given where the teacher is to be corrected.


@dataclass(frozen=True)
class LoraTarget:
    dry: Samples
    is_child: bool
    rows: NDArray[np.float16]
    tokens: list[int]  # These are the prompt's, and then the transcript's.
    likeliest: NDArray[np.intp]  # There is a row after the prompt, and after each later token.
    chances: Samples


def never_written() -> list[int]:
    """Tokens such as quotation marks, which Whisper is kept from writing."""
    return list(json.loads((BASE / "config.json").read_bytes())["suppress_ids"])


def sources(manifest: Path, folder: Path) -> Iterator[Source]:
    for row in read_table(manifest):
        if not is_kept_from_lora(row["set"], row["speaker"]):
            # The lone words are few, so their texts would teach a liking for them.
            text = f"{row['text'].capitalize()}." if " " in row["text"] else ""
            is_child = row["set"].startswith("child")
            yield Source(manifest.parent / row["path"], [row["language"]], is_child, text)
    for path in sorted(folder.rglob("*.*")):
        if path.suffix != ".txt":
            named = [code for code in ("en", "fr") if f"-{code}" in path.parent.name]
            script = path.with_suffix(".txt")
            text = script.read_text(encoding="utf-8").strip() if script.exists() else ""
            yield Source(path, named or ["en", "fr", "fr"], text=text)


def lora_targets(clips: Iterator[Source]) -> Iterator[LoraTarget]:
    teacher, chance = Whisper(BASE, as_published=True), np.random.default_rng(0)
    for source in clips:
        dry = as_an_answer(read_sound(source.path).at(HEARING_RATE), chance)
        if len(dry) > _LONGEST * HEARING_RATE:
            continue
        encoded = teacher.encode(dry, _TEACHERS_WINDOW)
        rows = np.asarray(encoded)[0, : len(dry) // _ROW].astype(np.float16)
        if source.is_child:  # The teacher makes fewer mistakes with a child who is slowed.
            slowed = Clip(dry, round(0.85 * HEARING_RATE)).at(HEARING_RATE)
            encoded = teacher.encode(slowed, _TEACHERS_WINDOW)
        language = str(chance.choice(source.languages))
        written = teacher.transcribe(encoded, language, 6 + 5 * len(dry) // HEARING_RATE)
        if source.text and words_of(teacher.text(written.tokens)) != words_of(source.text):
            written = _certain_of(source.text, teacher, len(written.chances[0]))
        has_ended = len(written.chances) > len(written.tokens)
        if has_ended and set(written.tokens).isdisjoint(never_written()):
            likeliest = np.argpartition(written.chances, -_LIKELIEST)[:, -_LIKELIEST:].copy()
            chances = np.take_along_axis(np.array(written.chances), likeliest, 1)
            tokens = [*teacher.prompt(language), *written.tokens]
            yield LoraTarget(dry, source.is_child, rows, tokens, likeliest, chances)


def _certain_of(text: str, teacher: Whisper, all_tokens: int) -> Transcript:
    tokens = teacher.tokens(f" {text}")
    ended = (*tokens, *teacher.tokens("<|endoftext|>"))
    return Transcript(tokens, [np.eye(1, all_tokens, token, np.float32)[0] for token in ended])
