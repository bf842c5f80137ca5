"""Keyword spotting with Whisper: a score for each answer, anywhere in what was said.

Whisper transcribes once. At each place in the transcript, every spelling of every answer gets the
chance that Whisper would have written it there instead, so a child's "fwee" still counts for
"three" when Whisper preferred "free". Whisper's bias towards common words is then taken out.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Clip, Samples
from voice_game.conversation.vocabulary import Phrases, Vocabulary
from voice_game.hearing.endpointing.frames import FRAME_SECONDS, frames_in
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.enhancement.dereverberation import Dereverberated
from voice_game.hearing.scorers.whisper.model import ROWS_PER_SECOND, Tokens, Transcript, Whisper
from voice_game.hearing.wording import (
    Phrase,
    WordList,
    answers_in,
    begins_longer_word,
    hinted,
    phrases_of,
    places,
    spellings,
    spelt_out,
    words_of,
)

# A score is a log chance, with this share of Whisper's bias taken out.
_BIAS_REMOVED = 0.65
_NO_EVIDENCE_SCORE = -12.0
_LATER_TOKENS_WEIGHT = 0.7  # Whisper often misspells a phrase's later tokens.
_LEAST_LATER_BIAS = -10.0  # Without a limit, a long phrase would score by being long.
# A phrase that leaves the transcript part-way costs a run of the decoder to finish.
_WORTH_FINISHING_SCORE = -8.0
_OUT_OF_THE_RACE_SCORE = 5.0
_SHORT_SECONDS = 2.0
_MOST_WORDS_PER_SECOND = 4.5
_MARGIN_SECONDS = FRAME_SECONDS * (
    frames_in(ENDPOINTING.lead_in_seconds) + frames_in(ENDPOINTING.tail_seconds)
)
_WORTH_FORCING_CHANCE = 0.003


@dataclass(frozen=True)
class PassPlan:
    """How Whisper is run in one pass over an utterance."""

    child_speed: float  # Slowing a child's voice lowers its pitch and formants to an adult's.
    window_seconds: float
    most_decoder_runs: int
    forces_article: bool


# The quick pass is for Whisper tiny, and the thorough one for base, so that their mistakes differ.
QUICK_PASS = PassPlan(0.85, window_seconds=5, most_decoder_runs=2, forces_article=False)
THOROUGH_PASS = PassPlan(1.0, window_seconds=8, most_decoder_runs=6, forces_article=True)


@dataclass(frozen=True)
class PhraseScore:
    """Log chances for the best way in which an answer may have been said."""

    score: float = _NO_EVIDENCE_SCORE
    later: float = 0.0  # This is for the tokens after the first, and for the word ending there.
    later_bias: float = 0.0  # This is for the same tokens, given a sound that is no word.
    rival: float = 0.0  # This is for what Whisper wrote in that place.


@dataclass(frozen=True)
class Spotted:
    transcript: WordList
    written: frozenset[str]  # The transcript holds these answers.
    by_answer: dict[str, PhraseScore]
    no_speech: float = 0.0


@dataclass(frozen=True)
class _StartPoint:
    """A point in a transcript at which a phrase may begin."""

    transcript: Transcript
    at: int
    before: WordList
    onward: WordList
    handicap: float  # This is taken from a first token's log chance, as is the bias.


@dataclass
class _Candidate:
    phrase: Phrase
    tokens: Tokens
    place: _StartPoint
    first: float
    later: float
    known: int  # This many tokens have been scored so far.
    later_bias: float = 0.0

    @property
    def finished(self) -> bool:
        return self.known == len(self.tokens)

    @property
    def score(self) -> float:
        return self.first + _LATER_TOKENS_WEIGHT * (self.later - _BIAS_REMOVED * self.later_bias)


class Spotter:
    """Whisper's work on one utterance, which can be held against any vocabulary."""

    def __init__(
        self, whisper: Whisper, plan: PassPlan, sound: Dereverberated, language: str, hints: Phrases
    ) -> None:
        self._whisper, self._plan, self._language = whisper, plan, language
        samples = sound.blended
        self._seconds = len(samples) / HEARING_RATE
        speed = 1 + (plan.child_speed - 1) * sound.pitch.childlike
        slowed = Clip(samples, round(HEARING_RATE * speed)).at(HEARING_RATE)
        encoded = whisper.encode_speech(slowed, plan.window_seconds)
        rows = np.array(encoded)[0, : round(self._seconds * ROWS_PER_SECOND)]
        self.encoder_rows: Samples = rows
        self._chances = cache(lambda tokens: whisper.chances(encoded, language, tokens))
        self._boosts = -_BIAS_REMOVED * whisper.first_biases(language)
        # A short window makes Whisper repeat itself, so it is stopped soon after a fast talker.
        most = 3 + math.ceil(3.5 * self._seconds)
        transcript = whisper.transcribe(encoded, language, most)
        self._no_speech = transcript.no_speech
        self._heard = _without_echo(words_of(whisper.text(transcript.tokens)))
        self._places = list(self._places_in(transcript))
        if plan.forces_article and self._seconds < _SHORT_SECONDS:
            self._places += self._after_article(transcript, hints, encoded)

    def spot(self, vocabulary: Vocabulary, whole: bool = False) -> Spotted:
        found = self._finished(list(self._candidates(vocabulary, whole)))
        evidence: dict[str, PhraseScore] = {}
        for best in sorted(found, key=lambda candidate: -candidate.score):
            if best.phrase.answer not in evidence and not any(_hides(c, best) for c in found):
                alike = [
                    c.score for c in found if c.phrase == best.phrase and c.place is best.place
                ]
                rival = math.log(best.place.transcript.chances[best.place.at].max())
                score = max(float(np.logaddexp.reduce(alike)), _NO_EVIDENCE_SCORE)
                evidence[best.phrase.answer] = PhraseScore(
                    score, best.later, best.later_bias, rival
                )
        heard = spelt_out(self._heard, vocabulary.hints)
        written = frozenset(answers_in(heard, vocabulary, whole))
        # The phones of "not the bear" fit "bear" well, and would carry any faint evidence for it.
        for phrase in phrases_of(vocabulary, whole):
            if phrase.answer not in written and places(phrase.words, heard):
                evidence.pop(phrase.answer, None)
        return Spotted(heard, written, evidence, self._no_speech)

    def _places_in(self, transcript: Transcript) -> Iterator[_StartPoint]:
        boosts = np.exp(self._boosts)
        heard = _without_echo(words_of(self._whisper.text(transcript.tokens)))
        for at, chances in enumerate(transcript.chances[: len(transcript.tokens)]):
            before = words_of(self._whisper.text(transcript.tokens[:at]))
            # For a cough Whisper makes up a sentence, far longer than there was time to say.
            most = min(len(heard) - 1, _MOST_WORDS_PER_SECOND * (self._seconds - _MARGIN_SECONDS))
            if at and len(before) > most and not self._whisper.joins_on[transcript.tokens[at]]:
                return
            yield _StartPoint(
                transcript, at, before, heard[len(before) :], math.log(chances @ boosts)
            )

    def _after_article(
        self, transcript: Transcript, hints: Phrases, encoded: object
    ) -> list[_StartPoint]:
        """Whisper runs "un chien" together as "Oshim", unless it is made to write the article."""
        articles = [
            tokens[0]
            for article in hints.get("articles", ())
            for form in spellings(article, {})
            if len(tokens := self._whisper.tokens(f" {form}")) == 1
        ]
        first = transcript.chances[0]
        article = max(articles, key=first.__getitem__, default=None)
        if article is None or first.argmax() in articles or first[article] < _WORTH_FORCING_CHANCE:
            return []
        forced = self._whisper.transcribe(encoded, self._language, 4, (article,))
        doubt = -0.5 * math.log(first[articles].sum())
        return [
            replace(p, handicap=p.handicap + doubt) for p in self._places_in(forced) if p.at == 1
        ]

    def _candidates(self, vocabulary: Vocabulary, whole: bool) -> Iterator[_Candidate]:
        for phrase in phrases_of(vocabulary, whole):
            forms = spellings(phrase.text, vocabulary.hints)
            if phrase.words in hinted(vocabulary.hints, "articles"):
                # Whisper would begin almost anything with "un", so it has to end there too.
                forms = [f"{form}." if form.isalpha() else form for form in forms]
            for place in self._places:
                # After an elided article, as in "l'ours", a word has no space before it.
                written = self._whisper.text(place.transcript.tokens[: place.at])
                space = "" if written.endswith(("'", "’", "-")) else " "
                begun = [self._begin(phrase, space + form, place) for form in forms]
                begun = [candidate for candidate in begun if candidate.score > _NO_EVIDENCE_SCORE]
                after = place.onward[len(phrase.words) :]
                if (
                    begun
                    and phrase.fits(place.before, after, vocabulary.hints)
                    and not begins_longer_word(phrase.words, place.before + place.onward)
                ):
                    yield from begun

    def _begin(self, phrase: Phrase, spelling: str, place: _StartPoint) -> _Candidate:
        """Score a spelling for as far as the transcript goes along with it."""
        tokens = self._whisper.tokens(spelling)
        path, steps = place.transcript.tokens[place.at :], place.transcript.chances[place.at :]
        first = _log(steps[0][tokens[0]]) + float(self._boosts[tokens[0]]) - place.handicap
        known, later = 1, 0.0
        while known < min(len(tokens), len(steps)) and path[:known] == tokens[:known]:
            later += _log(steps[known][tokens[known]])
            known += 1
        if known < len(steps) and path[: len(tokens)] == tokens:
            # The word must end here too, or "catch" would count as "cat".
            later += _log(max(0.01, 1 - steps[known] @ self._whisper.joins_on))
        return _Candidate(phrase, tokens, place, first, later, known)

    def _finished(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Finishes the best first, while one can still matter and the plan has runs to spare."""
        runs = self._plan.most_decoder_runs
        done: list[_Candidate] = []
        for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
            best = max((other.score for other in done), default=_NO_EVIDENCE_SCORE)
            matters = candidate.score > max(
                _WORTH_FINISHING_SCORE, min(best, -2) - _OUT_OF_THE_RACE_SCORE
            )
            if not candidate.finished:
                if not (runs and matters):
                    continue
                runs -= 1
                start = candidate.place.transcript.tokens[: candidate.place.at]
                chances = self._chances(start + candidate.tokens)[len(start) + candidate.known :]
                candidate.later += sum(map(_log, chances))
                candidate.known = len(candidate.tokens)
            if matters:
                bias = self._whisper.later_bias(self._language, candidate.tokens)
                candidate.later_bias = max(bias, _LEAST_LATER_BIAS)
            done.append(candidate)
        return done


def _hides(longer: _Candidate, shorter: _Candidate) -> bool:
    """A "blue bird" that was really heard is neither "blue" nor "bird"."""
    inside = len(longer.phrase.words) > len(shorter.phrase.words) and bool(
        places(shorter.phrase.words, longer.phrase.words)
    )
    heard = longer.later > -3.5 and longer.score > shorter.score - 3
    return inside and heard and longer.phrase.answer != shorter.phrase.answer


def _without_echo(words: WordList) -> WordList:
    """ "Street street street" is one word, and "a cat a cat a" two."""
    for size in range(1, len(words)):
        if len(words) - size >= min(size, 2) and words[size:] == words[: len(words) - size]:
            return words[:size]
    return words


def _log(chance: float) -> float:
    return math.log(chance + 1e-12)
