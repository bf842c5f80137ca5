"""Turns Whisper's looks into an opinion."""

import math
from collections.abc import Sequence

from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.hearing.recogniser import Opinion
from voice_game.hearing.spotting import Look, LookPlan
from voice_game.hearing.weighing import WEIGHTS, Weights, log_odds, phones_read, sentence_like
from voice_game.hearing.wording import sounds_unfinished

# The quick look suits a child. The second has another model, so that its mistakes differ.
LOOK_PLANS = (
    LookPlan(0, 0.85, 5, thorough=False),
    LookPlan(1, 1.0, 8, thorough=True),
)

# Chances of the best answer, against the others and against "none of these".
_CLEAR = 0.96
_SURE = 0.32
_MORE_FROM_AFAR = 0.3  # Where more of the other words sound like an answer.
_MORE_IN_A_SENTENCE = 0.4
_SURE_IF_REHEARD = 0.8  # A second try is a second chance for a rhyme too.
_LIKELY = 0.12
_HOPELESS = 0.02
# Log odds. Commands are rarer than answers, and a false one is more of a nuisance.
_COMMAND_HANDICAP = 2.5
_LEAD = 1.5  # Over the second best answer.
_ALSO_SAID = 2.5  # A second answer this good was probably said as well.
_READ_ALONE = -5.0
_USUAL_OPTIONS = 5
_NOT_CLOSE, _FAR = 0.25, 0.6


def decide(looks: Sequence[Look], vocabulary: Vocabulary, weights: Weights = WEIGHTS) -> Opinion:
    odds = _log_odds(looks, vocabulary, weights)
    best = max(odds, key=odds.__getitem__, default=None)
    chance, verdict = 0.0, Verdict(far=looks[0].distance >= _FAR)
    if best is not None:
        chance = math.exp(odds[best]) / (1 + sum(map(math.exp, odds.values())))
        second = max((odds[other] for other in odds if other != best), default=-math.inf)
        needed = _SURE + _MORE_FROM_AFAR * looks[0].distance
        needed += _MORE_IN_A_SENTENCE * sentence_like(looks[0])
        needed = max(needed, _SURE_IF_REHEARD * looks[0].reheard)
        if chance >= min(needed, _CLEAR) and second < min(odds[best] - _LEAD, _ALSO_SAID):
            verdict = Verdict(best, "sure")
        elif chance >= _LIKELY:
            verdict = Verdict(best, "likely")
    answer = best if verdict.certainty == "sure" else None
    return Opinion(
        verdict,
        clear=answer is not None and chance >= _CLEAR,
        unfinished=any(sounds_unfinished(look.heard, vocabulary, answer) for look in looks),
        favourite=best if chance >= _HOPELESS else None,
        may_be_cut=answer is None and looks[0].distance >= _NOT_CLOSE,
    )


def _log_odds(looks: Sequence[Look], vocabulary: Vocabulary, weights: Weights) -> dict[str, float]:
    """Of each answer for which there is any evidence, against "none of these"."""
    answers = [answer for look in looks for answer in look.evidence]
    # Only Whisper knows a "not" or a longer word, so without it little else may have been said.
    if read := phones_read(looks):
        answers += [answer for answer, alone in read.alone.items() if alone >= _READ_ALONE]
    crowding = math.log(max(1, len(vocabulary.options) / _USUAL_OPTIONS))
    return {
        answer: log_odds(looks, answer, weights)
        - (crowding if answer in vocabulary.options else _COMMAND_HANDICAP)
        for answer in answers
    }
