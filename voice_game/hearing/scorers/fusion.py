"""Joins Whisper's and the phones' scores into each answer's log odds against "none of these".

It is a logistic model: the log odds are a weighted sum of the features below. No feature names a
word or a speaker, so the same weights hold for any vocabulary.
"""

import math
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from voice_game.assets import OWN_MODELS
from voice_game.hearing.features.pitch import CRY_HERTZ, Pitch
from voice_game.hearing.scorers.phones.scorer import PhoneScores
from voice_game.hearing.scorers.scores import Odds
from voice_game.hearing.scorers.whisper.spotting import PhraseScore, Spotted

# A weight is found by its group (see `group_of`), then by feature, then by column. The columns are
# for after the quick pass, after both passes, and after both with the phone network.
Weights = Mapping[str, Mapping[str, Sequence[float]]]
COLUMNS = 3
NO_PHONES, ENGLISH, OTHER_LANGUAGES = "no phones", "english", "other languages"
WEIGHTS_FILE = OWN_MODELS / "fusion" / "weights.toml"
WEIGHTS: Weights = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))

_SAID_ALONE_LOG_CHANCE = -5.0


@dataclass(frozen=True)
class PassScores:
    """All that one pass over an utterance found."""

    whisper: Spotted
    phones: PhoneScores
    seconds: float
    pitch: Pitch
    distance: float = 0.0


def fuse(passes: Sequence[PassScores], weights: Weights = WEIGHTS) -> Odds:
    """`passes` holds the quick pass, and then the thorough one if that has been made."""
    network = passes[-1].phones.network
    answers = [answer for each in passes for answer in each.whisper.by_answer]
    if network:
        # Only Whisper knows a "not" or a longer word, so an answer that it did not spot is scored
        # only if the network found that little else was said.
        answers += [a for a, alone in network.alone.items() if alone >= _SAID_ALONE_LOG_CHANCE]
    column = len(passes) - 1 + (network is not None)

    def log_odds(answer: str) -> float:
        by_feature = weights[group_of(passes, answer)]
        return sum(by_feature[name][column] * x for name, x in features(passes, answer).items())

    return Odds(
        {answer: log_odds(answer) for answer in dict.fromkeys(answers)},
        tuple(each.whisper.transcript for each in passes),
        passes[0].distance,
        _sentence_likeness(passes[0]),
        provisional=len(passes) == 1,
    )


def group_of(passes: Sequence[PassScores], answer: str) -> str:
    """English has weights of its own, since it is the only language that pocketsphinx knows."""
    phones = passes[-1].phones
    was_scored = (phones.alignment or phones.network) and answer in phones.lengths
    if not was_scored:
        return NO_PHONES
    return ENGLISH if phones.is_english else OTHER_LANGUAGES


def features(passes: Sequence[PassScores], answer: str) -> dict[str, float]:
    by_phones = {} if group_of(passes, answer) == NO_PHONES else _by_phones(passes, answer)
    return _by_whisper(passes, answer) | _by_sound(passes) | by_phones


def _sentence_likeness(scores: PassScores) -> float:
    return min(max((scores.seconds - 1.2) / 0.8, 0), 1)


def _by_whisper(passes: Sequence[PassScores], answer: str) -> dict[str, float]:
    quick, spotted = passes[0], [each.whisper for each in passes]
    found = [each.by_answer.get(answer, PhraseScore()) for each in spotted]
    score = fmean(each.score for each in found)
    rival = fmean(each.rival for each in found)
    sentence = _sentence_likeness(quick)
    agreed = len(spotted) > 1 and len({each.transcript for each in spotted}) == 1
    return {
        "constant": 1.0,
        "mean_score": score,
        "best_score": max(each.score for each in found),
        "last_score": found[-1].score,
        "passes_without_evidence": fmean(answer not in each.by_answer for each in spotted),
        "later_tokens": fmean(each.later for each in found),
        "later_tokens_bias": fmean(each.later_bias for each in found),
        "rival": rival,
        "passes_agree_on_other_words": float(agreed and answer not in quick.whisper.written),
        "sentence": sentence,
        "sentence_times_score": sentence * score,
        "sentence_times_rival": sentence * rival,
        "childlike": quick.pitch.childlike,
        "childlike_times_score": quick.pitch.childlike * score,
        "distance_times_score": quick.distance * score,
    }


def _by_sound(passes: Sequence[PassScores]) -> dict[str, float]:
    """These tell whether it is a word at all, and not a cough, a cry or a creak."""
    pitch = passes[0].pitch
    no_speech = fmean(math.log(each.whisper.no_speech + 1e-4) for each in passes)
    return {
        "distance": passes[0].distance,
        "no_speech": no_speech,
        "much_no_speech": max(0, no_speech + 1.5),
        "periodicity": pitch.periodicity,
        "octaves_over_speaking": max(0, math.log2((pitch.hertz or 1) / CRY_HERTZ)),
    }


def _by_phones(passes: Sequence[PassScores], answer: str) -> dict[str, float]:
    """The features of a phone scorer that did not run are left at zero."""
    gain = most_gain = shortfall = said = inside = alone = 0.0
    phones = passes[-1].phones.lengths[answer]
    if aligned := [each.phones.alignment for each in passes if each.phones.alignment]:
        gain, phones = aligned[0].by_answer[answer].gain, aligned[0].by_answer[answer].phones
        most_gain = aligned[0].most_gain
        shortfall = fmean(each.by_answer[answer].shortfall for each in aligned)
    if network := passes[-1].phones.network:
        said, inside, alone = network.phones_said, network.inside[answer], network.alone[answer]
    sentence, phones = _sentence_likeness(passes[0]), min(phones, 8)
    return {
        "phone_gain": gain,
        "most_phone_gain": most_gain,
        "phones": phones,
        "one_word_times_phone_shortfall": (1 - sentence) * shortfall,
        "sentence_times_phone_gain": sentence * gain,
        "sentence_times_most_phone_gain": sentence * most_gain,
        "sentence_times_phones": sentence * phones,
        "network_phones_said": min(said, 12),
        "network_inside": inside,
        "network_alone": alone,
        "sentence_times_network_inside": sentence * inside,
        "childlike_times_network_inside": passes[0].pitch.childlike * inside,
    }
