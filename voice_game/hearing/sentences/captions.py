"""A recogniser's guess at a story sentence, and when not to show it."""

import math
import re
from collections.abc import Sequence

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Phrases
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.scorers.whisper.model import Tokens, Transcript, Whisper
from voice_game.hearing.wording import WordList, hinted, made_of, places, words_of

_WINDOW_SECONDS = 15  # A shorter window makes free transcription loop.
# These three are for the mean log probability of a caption's tokens.
_SURE_LOG_PROBABILITY, _LIKELY_LOG_PROBABILITY, _GUESSWORK_LOG_PROBABILITY = -0.2, -0.45, -1.1
_CLEAR_WORD_PROBABILITY = 0.6
# When Whisper so doubts that anyone spoke, a caption must be likely.
_NO_SPEECH_PROBABILITY = 0.35


def whisper_caption(whisper: Whisper, speech: Samples, language: str) -> Caption:
    seconds = len(speech) / HEARING_RATE
    encoded = whisper.encode_speech(speech, _WINDOW_SECONDS)
    transcript = whisper.transcribe(encoded, language, 8 + math.ceil(7 * seconds))
    text = whisper.text(transcript.tokens)
    # Whisper describes other sounds in brackets, as in "[Music]".
    text = " ".join(re.sub(r"\[.*?\]|\(.*?\)|(?<!\S)\*\w.*?\*", " ", text).split())
    score = sum(math.log(step.max()) for step in transcript.chances) / len(transcript.chances)
    ended = len(transcript.chances) > len(transcript.tokens)
    is_doubted = transcript.no_speech > _NO_SPEECH_PROBABILITY
    least = _LIKELY_LOG_PROBABILITY if is_doubted else _GUESSWORK_LOG_PROBABILITY
    if not ended or score < least or not words_of(text) or _loops(words_of(text)):
        return Caption()
    return Caption(text, score >= _SURE_LOG_PROBABILITY, _clear_words(whisper, transcript))


def _clear_words(whisper: Whisper, transcript: Transcript) -> frozenset[str]:
    words: list[tuple[Tokens, float]] = []
    for token, chances in zip(transcript.tokens, transcript.chances, strict=False):
        tokens, chance = words.pop() if words and whisper.joins_on[token] else ((), 1.0)
        words.append(((*tokens, token), chance * float(chances[token])))
    clear = (whisper.text(tokens) for tokens, chance in words if chance >= _CLEAR_WORD_PROBABILITY)
    return frozenset(words_of(" ".join(clear)))


def join_captions(parts: Sequence[Caption], hints: Phrases) -> Caption:
    """One caption for all of a recording's segments. It is empty if it holds a rude word."""
    kept = [Caption() if _holds(part.text, hinted(hints, "inventions")) else part for part in parts]
    text = " ".join(part.text for part in kept if part.text)
    sure = all(part.sure for part in kept)
    # A cough comes out as "Huh", a cat as "Awww" or "Ow", and a laugh as "Hahaha".
    words = tuple(word for word in words_of(text) if not re.search(r"(\D\D?)\1\1", word))
    cries = [] if sure else hinted(hints, "cries")  # A child who surely said "Ow" is hurt.
    grunt = made_of(words, [*hinted(hints, "fillers"), *cries])
    if grunt or _holds(text, hinted(hints, "rude")) or "*" in text:
        return Caption()
    clear = frozenset(word for part in kept for word in part.clear_words)
    return Caption(text, sure, clear)


def _holds(text: str, phrases: list[WordList]) -> bool:
    words = words_of(text)
    return any(places(phrase, words) for phrase in phrases)


def _loops(words: WordList) -> bool:
    """Children say "very very very", so it takes five of a word, or three of a longer phrase."""
    return any(
        words[at : at + size] * times == words[at : at + size * times]
        for size, times in ((1, 5), (2, 4), *((size, 3) for size in range(3, 12)))
        for at in range(len(words) - size * times + 1)
    )
