"""One look at an utterance: how likely Whisper finds each answer, anywhere in what was said.

Whisper transcribes once. Wherever a word begins, every spelling of every answer is given the
chance that Whisper would have written it there instead, so a child's "fwee" still counts for
"three" when Whisper preferred "free".
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from voice_game.audio.samples import HEARING_RATE, Clip, Samples
from voice_game.hearing.whisper import Tokens, Transcript, Whisper
from voice_game.hearing.wording import Phrase, Words, phrases_of, words_of
from voice_game.talk.vocabulary import Phrases, Vocabulary

_NEGLIGIBLE = 1e-5
_MOST_CHECKS = 3
_LONGEST_PRIMER = 60


@dataclass(frozen=True)
class View:
    """One way of looking. Slowing a child's voice lowers its pitch and formants to an adult's."""

    model: int  # A place in the list of models, smallest first.
    speed: float
    window_seconds: float


@dataclass(frozen=True)
class Look:
    heard: Words
    chances: dict[str, float]  # By answer.


@dataclass
class _Candidate:
    phrase: Phrase
    tokens: Tokens
    at: int
    chance: float  # Of the first `known` tokens: no less than that of the whole phrase.
    known: int


def look(
    whisper: Whisper, view: View, samples: Samples, vocabulary: Vocabulary, whole: bool
) -> Look:
    slowed = Clip(samples, round(HEARING_RATE * view.speed)).at(HEARING_RATE)
    seconds = len(slowed) / HEARING_RATE
    encoded = whisper.encode(slowed, max(view.window_seconds, seconds + 1))
    prompt = whisper.prompt(vocabulary.language, _primer(vocabulary))
    transcript = whisper.transcribe(encoded, prompt, 4 + math.ceil(3 * seconds))
    candidates = list(_candidates(whisper, transcript, vocabulary, whole))
    _finish(whisper, encoded, prompt, transcript, candidates)
    by_place: dict[tuple[str, int], float] = {}
    for candidate in candidates:
        if candidate.known == len(candidate.tokens):
            key = candidate.phrase.answer, candidate.at
            by_place[key] = by_place.get(key, 0) + candidate.chance
    chances: dict[str, float] = {}
    for (answer, _), chance in by_place.items():
        chances[answer] = max(chances.get(answer, 0), chance)
    return Look(words_of(whisper.text(transcript.tokens)), chances)


def _primer(vocabulary: Vocabulary) -> str:
    return ", ".join(texts[0] for texts in vocabulary.options.values() if texts)


def _spellings(text: str, hints: Phrases) -> set[str]:
    forms = {text, text.lower()}
    for group in hints.get("spellings", ()):
        if text.lower() in group.split("/"):
            forms |= set(group.split("/"))
    return {f" {form}" for form in forms} | {f" {form[0].upper()}{form[1:]}" for form in forms}


def _candidates(
    whisper: Whisper, transcript: Transcript, vocabulary: Vocabulary, whole: bool
) -> Iterator[_Candidate]:
    path = transcript.tokens
    for phrase in phrases_of(vocabulary, whole):
        for spelling in _spellings(phrase.text, vocabulary.hints):
            tokens = whisper.tokens(spelling)
            for at in range(len(path)):
                chance, known = 1.0, 0
                for token, chances in zip(tokens, transcript.chances[at:], strict=False):
                    chance *= float(chances[token])
                    known += 1
                    if path[at + known - 1 : at + known] != (token,):
                        break
                if chance < _NEGLIGIBLE:
                    continue
                before = words_of(whisper.text(path[:at]))
                after = words_of(whisper.text(path[at:]))[len(phrase.words) :]
                if phrase.fits(before, after, vocabulary.hints):
                    yield _Candidate(phrase, tokens, at, chance, known)


def _finish(
    whisper: Whisper, encoded: Any, prompt: Tokens, transcript: Transcript, found: list[_Candidate]
) -> None:
    """Score the rest of the most promising phrases that leave the transcript part-way."""
    unfinished = [candidate for candidate in found if candidate.known < len(candidate.tokens)]
    for candidate in sorted(unfinished, key=lambda c: -c.chance)[:_MOST_CHECKS]:
        best = max((c.chance for c in found if c.known == len(c.tokens)), default=0)
        if candidate.chance < max(best / 20, 1e-3):
            return
        chances = whisper.chances(
            encoded, prompt, transcript.tokens[: candidate.at] + candidate.tokens
        )
        candidate.chance *= math.prod(chances[candidate.at + candidate.known :])
        candidate.known = len(candidate.tokens)
