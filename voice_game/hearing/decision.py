"""The one place where an answer is judged. `decide` makes every verdict, and is a pure function.

A verdict is "sure" (the game acts on it), "likely" (the narrator asks "Did you say…?") or "none".
Recognisers get about half of a small child's words wrong, so a transcript is not simply matched.
The question is how probable each offered answer is, and whether "none of these" is more so.

1. The first recogniser's scores give a best answer and its `Strength`.
   Whisper gives log odds. Commands are handicapped, because they are rarer than options, and so is
   each of a crowd of options. The odds then become probabilities. The best answer is sure if its
   probability is high enough and no other is close. More is needed from far away and inside a
   sentence, where more words resemble an answer by chance.
   Vosk gives one transcript. Its last answer is sure if it is the only one and Vosk is confident.
2. If a child has taught their own words, speech that is like the examples of one answer is surely
   that answer. It must be more alike to overrule a different answer that was clear.
3. A further recogniser, which is Vosk beside Whisper, can only second. If it heard the same
   answer, a weak one becomes likely. It never makes an answer sure, and never overrules.
4. From afar the detector may cut off a word's soft ends, so an unsure word is given a second
   hearing with wider margins. That is also a second chance for a rhyme, so it must reach a higher
   probability. If it is sure it replaces the first hearing, and otherwise it changes nothing.
5. The circumstances can then only weaken the verdict. A very short sound is a knock or a breath
   unless it was clear. Talk that had to be cut off is never sure, since it is often a television.
   Where any voice moves the game on, nothing is worth a "Did you say…?".
6. A sound that may be a whisper is as often a breath or a footstep. It counts only if it is surely
   an answer, by a higher probability, and is otherwise as if it had not been.

Evidence arrives piece by piece, so `decide` is also asked about what there is so far. `ears.py`
skips the thorough pass once an answer is clear, and endpointing waits less for a stronger one.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto

from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.hearing.scorers.scores import Matches, Odds, Scores
from voice_game.hearing.wording import sounds_unfinished


@dataclass(frozen=True)
class Thresholds:
    # Step 1, for odds. The probabilities are those of the best answer.
    command_handicap_log_odds: float = 2.5
    uncrowded_options: int = 5
    weak_probability: float = 0.02
    likely_probability: float = 0.12
    sure_probability: float = 0.32
    more_probability_from_afar: float = 0.3
    more_probability_in_a_sentence: float = 0.4
    clear_probability: float = 0.96
    least_lead_log_odds: float = 1.5
    also_said_log_odds: float = 2.5  # A second answer this good was probably said as well.
    # Step 1, for matches.
    likely_confidence: float = 0.5
    sure_confidence: float = 0.85
    # Step 2. Commands need more, because they are listened for at every question.
    own_word_similarity: float = 0.47
    more_similarity_for_a_command: float = 0.08
    more_similarity_to_overrule: float = 0.14
    least_lead_similarity: float = 0.02
    # Step 4.
    second_hearing_distance: float = 0.25
    second_hearing_longest_seconds: float = 1.6
    second_hearing_probability: float = 0.8
    # Step 5.
    shortest_word_seconds: float = 0.09
    far_distance: float = 0.6  # A child who is not understood from here is called closer.
    # Step 6.
    whispered_probability: float = 0.6


THRESHOLDS = Thresholds()


@dataclass(frozen=True)
class Evidence:
    """All that is known of one utterance. With the vocabulary alone, nothing was heard."""

    vocabulary: Vocabulary
    scores: Scores | None = None
    own_word_similarities: Mapping[str, float] = field(default_factory=dict)
    seconding: tuple[Scores, ...] = ()
    second_hearing: Scores | None = None
    voiced_seconds: float = math.inf
    was_cut_off: bool = False
    any_voice: bool = False
    may_be_noise: bool = False  # The sound may be a whisper, and was not taken for a voice.


class Strength(IntEnum):
    """How well the sound bears out the best answer, whatever the circumstances."""

    HOPELESS = auto()
    WEAK = auto()
    LIKELY = auto()
    SURE = auto()
    CLEAR = auto()


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    strength: Strength
    unfinished: bool  # It sounded like the start of an answer, such as "I want the".
    wants_second_hearing: bool


@dataclass(frozen=True)
class _Best:
    answer: str | None = None
    strength: Strength = Strength.HOPELESS
    unfinished: bool = False
    distance: float = 0.0


def decide(evidence: Evidence, thresholds: Thresholds = THRESHOLDS) -> Decision:
    vocabulary = evidence.vocabulary
    least_sure = thresholds.whispered_probability if evidence.may_be_noise else 0.0
    best = _best_in(evidence.scores, vocabulary, thresholds, least_sure)
    best = _with_own_words(best, evidence, thresholds)
    if best.strength is Strength.WEAK:
        others = (_best_in(scores, vocabulary, thresholds) for scores in evidence.seconding)
        if any(o.answer == best.answer and o.strength >= Strength.LIKELY for o in others):
            best = replace(best, strength=Strength.LIKELY)
    wants_second_hearing = _may_have_lost_its_ends(best, evidence, thresholds)
    if wants_second_hearing:
        least = thresholds.second_hearing_probability
        second = _best_in(evidence.second_hearing, vocabulary, thresholds, least)
        best = second if second.strength >= Strength.SURE else best
    verdict = _in_the_circumstances(best, evidence, thresholds)
    return Decision(verdict, best.strength, best.unfinished, wants_second_hearing)


def _best_in(
    scores: Scores | None, vocabulary: Vocabulary, thresholds: Thresholds, least_sure: float = 0.0
) -> _Best:
    match scores:
        case None:
            return _Best()
        case Odds():
            answer, strength = _by_odds(scores, vocabulary, thresholds, least_sure)
            known = answer if strength >= Strength.SURE else None
            unfinished = any(sounds_unfinished(t, vocabulary, known) for t in scores.transcripts)
            return _Best(answer, strength, unfinished, scores.distance)
        case Matches():
            answer, strength = _by_confidence(scores, thresholds)
            return _Best(answer, strength, sounds_unfinished(scores.transcript, vocabulary, answer))


def _by_odds(
    scores: Odds, vocabulary: Vocabulary, thresholds: Thresholds, least_sure: float
) -> tuple[str | None, Strength]:
    if not scores.log_odds:
        return None, Strength.HOPELESS
    crowding = math.log(max(1, len(vocabulary.options) / thresholds.uncrowded_options))
    log_odds = {
        answer: value
        - (crowding if answer in vocabulary.options else thresholds.command_handicap_log_odds)
        for answer, value in scores.log_odds.items()
    }
    best, *others = sorted(log_odds, key=log_odds.__getitem__, reverse=True)
    probability = math.exp(log_odds[best]) / (1 + sum(map(math.exp, log_odds.values())))
    too_close = min(log_odds[best] - thresholds.least_lead_log_odds, thresholds.also_said_log_odds)
    stands_alone = all(log_odds[other] < too_close for other in others)
    needed = (
        thresholds.sure_probability
        + thresholds.more_probability_from_afar * scores.distance
        + thresholds.more_probability_in_a_sentence * scores.sentence_likeness
    )
    if stands_alone and probability >= thresholds.clear_probability:
        return best, Strength.CLEAR
    if stands_alone and probability >= max(needed, least_sure):
        return best, Strength.SURE
    if probability >= thresholds.likely_probability:
        return best, Strength.LIKELY
    return best, Strength.WEAK if probability >= thresholds.weak_probability else Strength.HOPELESS


def _by_confidence(scores: Matches, thresholds: Thresholds) -> tuple[str | None, Strength]:
    if not scores.answers:
        return None, Strength.HOPELESS
    if scores.confidence >= thresholds.sure_confidence and len(set(scores.answers)) == 1:
        return scores.answers[-1], Strength.CLEAR
    is_likely = scores.confidence >= thresholds.likely_confidence
    return scores.answers[-1], Strength.LIKELY if is_likely else Strength.WEAK


def _with_own_words(best: _Best, evidence: Evidence, thresholds: Thresholds) -> _Best:
    if not (similarities := evidence.own_word_similarities):
        return best
    closest, *others = sorted(similarities, key=similarities.__getitem__, reverse=True)
    if closest == best.answer and best.strength >= Strength.SURE:
        return best
    needed = thresholds.own_word_similarity
    if closest not in evidence.vocabulary.options:
        needed += thresholds.more_similarity_for_a_command
    if best.strength is Strength.CLEAR:
        needed += thresholds.more_similarity_to_overrule
    leads = (similarities[closest] - similarities[other] for other in others)
    stands_alone = all(lead >= thresholds.least_lead_similarity for lead in leads)
    is_alike = similarities[closest] >= needed
    return _Best(closest, Strength.SURE) if is_alike and stands_alone else best


def _may_have_lost_its_ends(best: _Best, evidence: Evidence, thresholds: Thresholds) -> bool:
    shortest, longest = thresholds.shortest_word_seconds, thresholds.second_hearing_longest_seconds
    return (
        best.strength < Strength.SURE
        and best.distance >= thresholds.second_hearing_distance
        and shortest <= evidence.voiced_seconds <= longest
        and not evidence.any_voice
    )


def _in_the_circumstances(best: _Best, evidence: Evidence, thresholds: Thresholds) -> Verdict:
    is_a_knock = evidence.voiced_seconds < thresholds.shortest_word_seconds
    if is_a_knock and best.strength < Strength.CLEAR:
        return Verdict()
    if evidence.may_be_noise and best.strength < Strength.SURE:
        return Verdict()
    if best.strength >= Strength.SURE and not evidence.was_cut_off:
        return Verdict(best.answer, "sure")
    if best.strength >= Strength.LIKELY:
        return Verdict() if evidence.any_voice else Verdict(best.answer, "likely")
    return Verdict(far=best.distance >= thresholds.far_distance)
