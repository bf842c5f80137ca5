"""A recogniser's guess at a story sentence, and when not to show it."""

import math
import re
from collections.abc import Sequence

from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.vocabulary import Phrases
from voice_game.hearing.clearing import cleared
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.whisper import Tokens, Transcript, Whisper
from voice_game.hearing.wording import WordList, hinted, made_of, places, words_of

_WINDOW_SECONDS = 15  # Untuned, a shorter one makes free transcription loop.
_SURE = -0.45  # Mean log chance of a token.
_CLEAR_WORD = 0.9  # The chance of all of its tokens.
_GUESSWORK = -1.1
_NOBODY_SPOKE = 0.35  # Whisper's own chance of it.


def whisper_caption(whisper: Whisper, speech: Samples, language: str) -> Caption:
    seconds = len(speech) / HEARING_RATE
    encoded = whisper.encode_speech(cleared(speech).blended, _WINDOW_SECONDS)
    transcript = whisper.transcribe(encoded, language, 8 + math.ceil(7 * seconds))
    text = whisper.text(transcript.tokens)
    text = " ".join(re.sub(r"\[.*?\]|\(.*?\)|(?<!\S)\*\w.*?\*", " ", text).split())  # "[Music]"
    score = sum(math.log(step.max()) for step in transcript.chances) / len(transcript.chances)
    ended = len(transcript.chances) > len(transcript.tokens)
    least = _SURE if transcript.no_speech > _NOBODY_SPOKE else _GUESSWORK
    if not ended or score < least or not words_of(text) or _loops(words_of(text)):
        return Caption()
    return Caption(text, score >= _SURE, _clear_words(whisper, transcript))


def _clear_words(whisper: Whisper, transcript: Transcript) -> frozenset[str]:
    words: list[tuple[Tokens, float]] = []
    for token, chances in zip(transcript.tokens, transcript.chances, strict=False):
        tokens, chance = words.pop() if words and whisper.joins_on[token] else ((), 1.0)
        words.append(((*tokens, token), chance * float(chances[token])))
    clear = (whisper.text(tokens) for tokens, chance in words if chance >= _CLEAR_WORD)
    return frozenset(words_of(" ".join(clear)))


def join_captions(parts: Sequence[Caption], hints: Phrases) -> Caption:
    """One caption for a recording's parts; none at all if it holds a rude word."""
    kept = [Caption() if _holds(part.text, hinted(hints, "inventions")) else part for part in parts]
    text = " ".join(part.text for part in kept if part.text)
    # A cough comes out as "Huh", and a cat as "Awww".
    words = tuple(word for word in words_of(text) if not re.search(r"(\D)\1\1", word))
    grunt = made_of(words, hinted(hints, "fillers"))
    if grunt or _holds(text, hinted(hints, "rude")) or "*" in text:
        return Caption()
    clear = frozenset(word for part in kept for word in part.clear_words)
    return Caption(text, all(part.sure for part in kept), clear)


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
