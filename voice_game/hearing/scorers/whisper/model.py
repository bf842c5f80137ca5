"""One Whisper model on CTranslate2: what it writes for a sound, and what else it considered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.errors import GameError
from voice_game.hearing.features.mel import COLUMNS_PER_SECOND, at_usual_level, log_mel
from voice_game.hearing.recogniser import damaged
from voice_game.hearing.scorers.whisper.babble import babble, bare_syllables
from voice_game.hearing.scorers.whisper.lora import ADAPTED_MODEL, QUIET_SECONDS, merged_folder
from voice_game.messages import Message

Tokens = tuple[int, ...]

SHORT_WINDOW_SECONDS = 3
ROWS_PER_SECOND = COLUMNS_PER_SECOND // 2  # The encoder's output has this many rows.

_BABBLES, _LORA_BABBLE_SECONDS = 10, 2
_LEAST_LOG_CHANCE = -14.0  # Lower log chances than this are noise.


@dataclass(frozen=True)
class Transcript:
    tokens: Tokens
    # Each token's place, and the end if it came, has the chance of every token there.
    chances: list[Samples]
    no_speech: float = 0.0  # This is Whisper's own chance that nobody spoke.


class Whisper:
    def __init__(self, folder: Path, *, as_published: bool = False) -> None:
        import ctranslate2
        import tokenizers

        self._storage = ctranslate2.StorageView.from_array
        self.has_lora = folder.name == ADAPTED_MODEL and not as_published
        try:
            source = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._tokenizer = source.compile()
            weights = str(merged_folder(folder) if self.has_lora else folder)
            self._weights = ctranslate2.models.Whisper(
                weights, compute_type="int8", intra_threads=1
            )
        except MemoryError as error:
            raise GameError(Message("hearing.short_of_memory")) from error
        except Exception as error:  # The native loaders raise all sorts.
            raise damaged(folder) from error
        names = map(self._tokenizer.id_to_token, range(self._tokenizer.get_vocab_size()))
        # This marks the tokens that go on with a word. "Ġ" stands for a space.
        self.joins_on = np.array([bool(n and n[0].isalnum() and n[0] != "Ġ") for n in names])
        self.tokens = lru_cache(4096)(self._tokens)
        self.first_biases = cache(self._first_biases)
        self.later_bias = lru_cache(4096)(self._later_bias)

    @property
    def _model(self) -> Any:
        self.wake()
        return self._weights

    def warm_up(self) -> None:
        """Scoring answers needs this work done, and captions do not."""
        _ = self._murmur

    def rest(self) -> None:
        """Frees about 110 MB until the model is next used. Waking takes a sixth of a second."""
        self._weights.unload_model()

    def wake(self) -> None:
        if not self._weights.model_is_loaded:
            self._weights.load_model()

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def encode(self, samples: Samples, window_seconds: float) -> Any:
        columns = 2 * round(window_seconds * COLUMNS_PER_SECOND / 2)
        return self.encode_mel(log_mel(samples, columns))

    def encode_mel(self, mel: Samples) -> Any:
        return self._model.encode(self._storage(mel[None]))

    def encode_speech(self, speech: Samples, least_seconds: float) -> Any:
        """Without our LoRA, Whisper repeats itself unless the window has `least_seconds`."""
        seconds = len(speech) / HEARING_RATE
        window = seconds + QUIET_SECONDS if self.has_lora else max(least_seconds, seconds + 1.5)
        return self.encode(at_usual_level(speech), window)

    def centred_rows(self, samples: Samples) -> Samples:
        """The encoder's rows, less what it gives at each place for any speech."""
        rows: Samples = np.asarray(self.encode(samples, SHORT_WINDOW_SECONDS))[0]
        return rows - self._any_speech

    @cached_property
    def _babble(self) -> list[Any]:
        window = _LORA_BABBLE_SECONDS if self.has_lora else SHORT_WINDOW_SECONDS
        return [self.encode(at_usual_level(each), window) for each in babble(_BABBLES)]

    @cached_property
    def _murmur(self) -> Samples:
        return np.asarray(np.mean([np.asarray(encoded) for encoded in self._babble], axis=0))

    @cached_property
    def _any_speech(self) -> Samples:
        syllables = bare_syllables(60)
        runs = (np.concatenate(syllables[at:] + syllables[:at]) for at in range(0, 60, 5))
        rows = [np.asarray(self.encode(run, SHORT_WINDOW_SECONDS))[0] for run in runs]
        return np.asarray(np.mean(rows, axis=0))

    def transcribe(self, encoded: Any, language: str, most: int, start: Tokens = ()) -> Transcript:
        """Decodes greedily after `start`, for at most `most` tokens in all."""
        prompt = self.prompt(language)
        result = self._model.generate(
            encoded,
            [[*prompt, *start]],
            beam_size=1,
            # CTranslate2 writes at most half of this, and counts the prompt in it.
            max_length=most + max(most, len(prompt) - 1),
            return_logits_vocab=True,
            return_no_speech_prob=True,
        )[0]
        chances = []
        for step in result.logits[0]:
            logits = np.asarray(step)
            weights = np.exp(logits - logits.max())
            chances.append(weights / weights.sum())
        return Transcript(tuple(result.sequences_ids[0]), chances, result.no_speech_prob)

    def language_chances(self, samples: Samples) -> dict[str, float]:
        """For a short sound. It is empty unless the model's folder lists its languages."""
        if not self._model.is_multilingual:
            return {}
        encoded = self.encode(at_usual_level(samples), SHORT_WINDOW_SECONDS)
        found = self._model.detect_language(encoded)[0]
        return {token.strip("<|>"): chance for token, chance in found}

    def chances(self, encoded: Any, language: str, tokens: Tokens) -> list[float]:
        """The chance of each of `tokens` after those before it."""
        # `align` adds the prompt's last token itself. With no frames it skips the timings.
        result = self._model.align(encoded, self.prompt(language)[:-1], [list(tokens)], 0)[0]
        return list(result.text_token_probs)

    def prompt(self, language: str) -> list[int]:
        task = (language, "transcribe") if self._model.is_multilingual else ()
        names = ("startoftranscript", *task, "notimestamps")
        tokens = [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]
        if None in tokens:
            raise GameError(Message("hearing.unknown_language", language=language))
        return [token for token in tokens if token is not None]

    def _tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _first_biases(self, language: str) -> Samples:
        """Whisper's bias: each token's log chance as the start of a sound that is no word."""
        firsts = [self.transcribe(encoded, language, 1).chances[0] for encoded in self._babble]
        return np.asarray(
            np.log(np.add(firsts, 1e-12)).mean(axis=0).clip(_LEAST_LOG_CHANCE), np.float32
        )

    def _later_bias(self, language: str, tokens: Tokens) -> float:
        """The log chance that such a sound, begun with the first token, goes on with the rest."""
        if len(tokens) == 1:
            return 0.0
        chances = self.chances(self._storage(self._murmur), language, tokens)[1:]
        return float(np.log(np.add(chances, 1e-12)).clip(_LEAST_LOG_CHANCE).sum())
