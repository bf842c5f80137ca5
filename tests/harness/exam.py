"""Puts the questions of a questions.tsv to a listener and counts how each group fared."""

from collections import Counter, defaultdict

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.signal import fftconvolve

from tests.harness.speech import load, offer, read_table
from voice_game.audio.samples import HEARING_RATE
from voice_game.hearing.clips import hear_clip

_STEADY_NOISES = ("rain", "washing-machine", "clock-tick", "vacuum-cleaner")


def questions_in(path):
    """Each keeps its number, so that it is heard in the same room in any selection."""
    return [{**row, "number": number} for number, row in enumerate(read_table(path))]


def our_answer(ears, samples, choices, language):
    """What `voice-game hear` prints."""
    verdict = hear_clip(ears, offer(*choices, language=language), samples)
    return verdict.answer if verdict.certainty == "sure" and verdict.answer in choices else "-"


def outcomes(questions, folder, listener, rooms=None):
    """By group, how many were right, wrong and unsure ("-" for an offered word).

    `rooms` is a folder of impulse responses, through which the questions are answered in turn.
    """
    counts = defaultdict(Counter)
    for row in questions:
        samples = load(folder / row["path"])
        if rooms:
            samples = across_a_room(samples, row["number"], rooms, folder)
        heard = listener(samples, row["choices"].split(","), row["language"])
        outcome = "right" if heard == row["answer"] else "unsure" if heard == "-" else "wrong"
        counts[row["group"]][outcome] += 1
    return counts


def sit(questions, folder, listener, rooms=None):
    """By group, the percentages right and wrong."""
    return {
        group: (100 * count["right"] / count.total(), 100 * count["wrong"] / count.total())
        for group, count in outcomes(questions, folder, listener, rooms).items()
    }


def across_a_room(samples, number, rooms, recordings):
    """`number` picks one of the measured `rooms`, and a steady noise among the `recordings`."""
    echoes = sorted(rooms.glob("*.flac"))
    noises = sorted(path for name in _STEADY_NOISES for path in recordings.glob(f"*/{name}*.flac"))
    echo, noise = (load(each[number % len(each)]) for each in (echoes, noises))
    dry = np.pad(samples, HEARING_RATE // 2)
    wet = fftconvolve(dry, echo[max(0, np.abs(echo).argmax() - 40) :])[: len(dry)]
    return _at_dbfs(-34, wet) + _at_dbfs(-49, np.resize(noise, len(wet)))


def _at_dbfs(level, sound):
    power = uniform_filter1d(sound**2, 400, mode="constant")
    audible = power[100 * power >= power.max()].mean()
    return np.asarray(sound * np.sqrt(10 ** (level / 10) / audible), np.float32)
