"""One Whisper model on CTranslate2: what it writes for a sound, and what else it considered."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.errors import GameError
from voice_game.hearing.mel import COLUMNS_PER_SECOND, log_mel

Tokens = tuple[int, ...]


def damaged(folder: Path | str) -> GameError:
    return GameError(
        f"The speech model in {folder} is missing or damaged; "
        "run `voice-game setup` to fetch it again."
    )


@dataclass(frozen=True)
class Transcript:
    tokens: Tokens
    # For each token, and for the end if it came: the chance of every token in that place.
    chances: list[Samples]


class Whisper:
    def __init__(self, folder: Path) -> None:
        import ctranslate2
        import tokenizers

        self._storage = ctranslate2.StorageView.from_array
        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(
                str(folder / "tokenizer.json")
            ).compile()
            self._model = ctranslate2.models.Whisper(
                str(folder), compute_type="int8", intra_threads=1
            )
            # The first run is slow, and shows up a model that loads but cannot work.
            self.transcribe(self.encode(np.zeros(1, np.float32), 1), self.prompt("en"), 1)
        except Exception as error:  # The native loaders raise all sorts.
            raise damaged(folder) from error

    def tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def prompt(self, language: str, primer: str = "") -> Tokens:
        """Whisper takes `primer` for what was said just before, and expects more of the kind."""
        names = ("startofprev", "startoftranscript", language, "transcribe", "notimestamps")
        found = [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]
        earlier, *start = (token for token in found if token is not None)
        if None in found:
            raise GameError(f'Whisper has no language "{language}"; use a code such as en or fr.')
        return (earlier, *self.tokens(f" {primer}"), *start) if primer else tuple(start)

    def encode(self, samples: Samples, window_seconds: float) -> Any:
        columns = 2 * round(window_seconds * COLUMNS_PER_SECOND / 2)
        return self._model.encode(self._storage(log_mel(samples, columns)[None]))

    def transcribe(self, encoded: Any, prompt: Tokens, most: int) -> Transcript:
        """Greedily, and for at most `most` tokens."""
        result = self._model.generate(
            encoded,
            [list(prompt)],
            beam_size=1,
            # CTranslate2 writes at most half of this, and counts the prompt in it.
            max_length=most + max(most, len(prompt) - 1),
            return_logits_vocab=True,
        )[0]
        chances = []
        for step in result.logits[0]:
            logits = np.asarray(step)
            weights = np.exp(logits - logits.max())
            chances.append(weights / weights.sum())
        return Transcript(tuple(result.sequences_ids[0]), chances)

    def chances(self, encoded: Any, prompt: Tokens, tokens: Tokens) -> list[float]:
        """The chance of each of `tokens` after those before it."""
        # `align` adds the prompt's last token itself. With no frames it skips the timings.
        result = self._model.align(encoded, list(prompt[:-1]), [list(tokens)], 0)[0]
        return list(result.text_token_probs)
