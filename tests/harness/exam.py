"""Puts the questions of a questions.tsv to a listener and counts how each group fared."""

from collections import Counter, defaultdict

from tests.harness.speech import load, offer
from voice_game.hearing.clips import hear_clip


def our_answer(ears, samples, choices, language):
    """What `voice-game hear` prints."""
    verdict = hear_clip(ears, offer(*choices, language=language), samples)
    return verdict.answer if verdict.certainty == "sure" and verdict.answer in choices else "-"


def outcomes(questions, folder, listener):
    """By group, how many were right, wrong and unsure ("-" for an offered word)."""
    counts = defaultdict(Counter)
    for row in questions:
        heard = listener(load(folder / row["path"]), row["choices"].split(","), row["language"])
        outcome = "right" if heard == row["answer"] else "unsure" if heard == "-" else "wrong"
        counts[row["group"]][outcome] += 1
    return counts


def sit(questions, folder, listener):
    """By group, the percentages right and wrong."""
    return {
        group: (100 * count["right"] / count.total(), 100 * count["wrong"] / count.total())
        for group, count in outcomes(questions, folder, listener).items()
    }
