"""Weighs all the evidence for one answer into its odds against "none of these"."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from voice_game.hearing.phones.network import PhonesRead
from voice_game.hearing.pitch import CRY_HERTZ
from voice_game.hearing.spotting import Evidence, Look

# By where an answer's phones came from, then by feature, then by `column_of`.
Weights = Mapping[str, Mapping[str, Sequence[float]]]
NO_PHONES = "no phones"
WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS: Weights = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


def log_odds(looks: Sequence[Look], answer: str, weights: Weights) -> float:
    table, column = weights[source_of(looks, answer)], column_of(looks)
    return sum(table[name][column] * value for name, value in features(looks, answer).items())


def column_of(looks: Sequence[Look]) -> int:
    """After one look, after two, or after two and the phone network."""
    return len(looks) - 1 + (phones_read(looks) is not None)


def phones_read(looks: Sequence[Look]) -> PhonesRead | None:
    return looks[-1].likeness.read if looks[-1].likeness else None


def source_of(looks: Sequence[Look], answer: str) -> str:
    likeness = looks[0].likeness
    return likeness.source if likeness and answer in likeness.fits else NO_PHONES


def features(looks: Sequence[Look], answer: str) -> dict[str, float]:
    """Nothing here names a word, so the weights hold for any vocabulary."""
    return _by_whisper(looks, answer) | _by_sound(looks) | _by_phones(looks, answer)


def sentence_like(look: Look) -> float:
    """From 0 for one word to 1 for a sentence, which has more places for a chance likeness."""
    return min(max((look.seconds - 1.2) / 0.8, 0), 1)


def _by_whisper(looks: Sequence[Look], answer: str) -> dict[str, float]:
    evidence = [look.evidence.get(answer, Evidence()) for look in looks]
    score = fmean(each.score for each in evidence)
    rival = fmean(each.rival for each in evidence)
    sentence = sentence_like(looks[0])
    agreed = len(looks) > 1 and len({look.heard for look in looks}) == 1
    return {
        "constant": 1.0,
        "mean_score": score,
        "best_score": max(each.score for each in evidence),
        "last_score": evidence[-1].score,
        "looks_without_evidence": fmean(answer not in look.evidence for look in looks),
        "later_tokens": fmean(each.later for each in evidence),
        "later_tokens_bias": fmean(each.later_bias for each in evidence),
        "rival": rival,
        "looks_agree_on_other_words": float(agreed and answer not in looks[0].written),
        "sentence": sentence,
        "sentence_times_score": sentence * score,
        "sentence_times_rival": sentence * rival,
        "childlike": looks[0].pitch.childlike,
        "childlike_times_score": looks[0].pitch.childlike * score,
        "distance_times_score": looks[0].distance * score,
    }


def _by_sound(looks: Sequence[Look]) -> dict[str, float]:
    """Whether it is a word at all, and not a cough, a cry or a creak."""
    pitch = looks[0].pitch
    no_speech = fmean(math.log(look.no_speech + 1e-4) for look in looks)
    return {
        "distance": looks[0].distance,
        "no_speech": no_speech,
        "much_no_speech": max(0, no_speech + 1.5),
        "periodicity": pitch.periodicity,
        "octaves_over_speaking": max(0, math.log2((pitch.hertz or 1) / CRY_HERTZ)),
    }


def _by_phones(looks: Sequence[Look], answer: str) -> dict[str, float]:
    found = [look.likeness for look in looks if look.likeness and answer in look.likeness.fits]
    if not found:
        return {}
    gain, speech = found[0].fits[answer].gain, found[0].speech
    shortfall = fmean(each.fits[answer].shortfall for each in found)
    sentence, phones = sentence_like(looks[0]), min(found[0].fits[answer].phones, 8)
    read = phones_read(looks)
    count, inside, alone = (
        (read.count, read.inside[answer], read.alone[answer]) if read else (0, 0, 0)
    )
    return {
        "phone_gain": gain,
        "phone_speech": speech,
        "phones": phones,
        "one_word_times_phone_shortfall": (1 - sentence) * shortfall,
        "sentence_times_phone_gain": sentence * gain,
        "sentence_times_phone_speech": sentence * speech,
        "sentence_times_phones": sentence * phones,
        "read_phones": min(count, 12),
        "read_inside": inside,
        "read_alone": alone,
        "sentence_times_read_inside": sentence * inside,
        "childlike_times_read_inside": looks[0].pitch.childlike * inside,
    }
