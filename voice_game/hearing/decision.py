"""Turns Whisper's looks, and Vosk's opinion, into a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from voice_game.hearing.spotting import Look, View
from voice_game.hearing.wording import sounds_unfinished
from voice_game.talk.vocabulary import Verdict, Vocabulary

VIEWS = (View(0, 0.88, 5), View(1, 0.88, 5))


@dataclass(frozen=True)
class Opinion:
    verdict: Verdict = field(default_factory=Verdict)
    settled: bool = False  # No further look would change it.
    unfinished: bool = False  # It sounded like the start of an answer.
    favourite: str | None = None  # The best answer, however poor.


def decide(looks: Sequence[Look], vocabulary: Vocabulary) -> Opinion:
    unfinished = sounds_unfinished(looks[-1].heard, vocabulary)
    answers = {answer for look in looks for answer in look.chances}
    mean = {a: sum(look.chances.get(a, 0) for look in looks) / len(looks) for a in answers}
    if not mean:
        return Opinion(settled=True, unfinished=unfinished)
    best = max(mean, key=mean.__getitem__)
    if mean[best] > (0.5 if len(looks) == 1 else 0.08):
        return Opinion(Verdict(best, "sure"), True, unfinished, best)
    verdict = Verdict(best, "likely") if mean[best] > 0.03 else Verdict()
    return Opinion(verdict, False, unfinished, best)


def with_vosk(whisper: Opinion, vosk: Opinion) -> Opinion:
    """Vosk can turn Whisper's favourite into a "Did you say…?". It never overrules Whisper."""
    agreed = whisper.favourite is not None and whisper.favourite == vosk.verdict.answer
    if agreed and whisper.verdict.certainty == "none":
        return Opinion(Verdict(whisper.favourite, "likely"), whisper.settled, whisper.unfinished)
    return whisper
