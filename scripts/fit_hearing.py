"""Fit the weights in hearing/decision.py, and try them on speakers that they were not fitted to.

python -m scripts.fit_hearing MANIFEST.tsv [--cache FILE]

Every recording is put to freshly drawn sets of choices, with and without words that it holds.
"""

import argparse
import pickle
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from tests.hearing.speech import load, offer, read_table, wording
from voice_game import folders
from voice_game.hearing.decision import VIEWS, decide, features
from voice_game.hearing.spotting import Look, Reading
from voice_game.hearing.voice import FRAME, VoiceDetector
from voice_game.hearing.voicing import LEAD_IN, TAIL, find_voice
from voice_game.hearing.whisper import Whisper
from voice_game.hearing.wording import words_of

CHOICES = 4
FOLDS = 4
Weights = list[tuple[float, ...]]


@dataclass(frozen=True)
class Trial:
    group: str
    speaker: str
    text: str
    language: str
    choices: list[str]
    answer: str | None
    looks: list[Look]


def sayings(text: str) -> list[str]:
    """What a recording could answer: its only word, or its longer words and its last two."""
    words = words_of(text)
    if len(words) == 1:
        return list(words)
    return [word for word in words if len(word) > 3] + [" ".join(words[-2:])]


def draw_questions(
    said: str, pools: list[list[str]], chance: random.Random
) -> Iterator[tuple[list[str], str | None]]:
    stems = {word.rstrip("s") for word in words_of(said)}
    for pool in pools:
        others = [s for s in pool if words_of(s)[-1].rstrip("s") not in stems]
        yield chance.sample(others, CHOICES), None
        if not said.startswith("["):  # A noise is labelled in brackets.
            answer = chance.choice(sayings(said))
            yield [answer, *chance.sample(others, CHOICES - 1)], answer
            if chance.random() < 0.15:  # "Blue" must not pass for "blue bird".
                yield (
                    [f"{answer} {chance.choice(others)}", *chance.sample(others, CHOICES - 1)],
                    None,
                )


def run_trials(manifest: Path) -> Iterator[Trial]:
    rows = read_table(manifest)
    models = [Whisper(folders.models() / name) for name in ("whisper-tiny", "whisper-base")]
    detector, chance = VoiceDetector(), random.Random(0)
    for row in rows:
        samples = np.pad(load(manifest.parent / row["path"]), (0, 16 * FRAME))
        stretches = find_voice(samples, detector).stretches(LEAD_IN, TAIL)
        language = row["language"] or "en"
        texts = [other["text"] for other in rows if other["language"] == language]
        everything = sorted({saying for text in texts for saying in sayings(text)})
        # Short words, and above all numbers, are the easiest to mistake for one another.
        short = sorted({text for text in texts if len(words_of(text)) == 1})
        readings = []
        if stretches:
            speech = np.concatenate([samples[a * FRAME : b * FRAME] for a, b in stretches])
            hints = wording(language)["hearing"]
            readings = [Reading(models[v.model], v, speech, language, hints) for v in VIEWS]
        for choices, answer in draw_questions(row["text"], [everything, short], chance):
            vocabulary = offer(*choices, language=language)
            looks = [reading.look(vocabulary) for reading in readings]
            yield Trial(row["set"], row["speaker"], row["text"], language, choices, answer, looks)


def fit(trials: Sequence[Trial]) -> Weights:
    """A logistic choice between the offered words and "none of these", for each count of looks."""
    heard = [trial for trial in trials if trial.looks]
    truth = [t.choices.index(t.answer) if t.answer else CHOICES for t in heard]

    def fit_after(count: int) -> tuple[float, ...]:
        table = np.array([[features(t.looks[:count], c) for c in t.choices] for t in heard])

        def loss(weights: np.ndarray) -> float:
            chances = log_softmax(np.pad(table @ weights, ((0, 0), (0, 1))), axis=1)
            return float(weights[1:] @ weights[1:] - chances[range(len(truth)), truth].sum())

        return tuple(round(float(w), 2) for w in minimize(loss, np.zeros(table.shape[2])).x)

    return [fit_after(count + 1) for count in range(len(VIEWS))]


def outcome(trial: Trial, weights: Weights) -> list[str]:
    if not trial.looks:
        return ["asked"]
    vocabulary = offer(*trial.choices, language=trial.language)
    opinion = decide(trial.looks[:1], vocabulary, weights)
    marks = ["asked", "one look"] if opinion.clear else ["asked"]
    verdict = (opinion if opinion.clear else decide(trial.looks, vocabulary, weights)).verdict
    if verdict.certainty == "sure" and verdict.answer not in trial.choices:
        return [*marks, "command"] if verdict.answer != trial.text else marks
    if verdict.certainty == "none":
        return marks
    right = verdict.answer == trial.answer
    return [*marks, f"{verdict.certainty}, {'right' if right else 'wrong'}"]


def cross_validate(trials: Sequence[Trial]) -> None:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    folds = [zlib.crc32(trial.speaker.encode()) % FOLDS for trial in trials]
    for held_out in range(FOLDS):
        weights = fit([t for t, fold in zip(trials, folds, strict=True) if fold != held_out])
        for trial, fold in zip(trials, folds, strict=True):
            if fold == held_out:
                kind = "offered" if trial.answer else "not offered"
                counts[trial.group, kind].update(outcome(trial, weights))
    columns = (
        "sure, right",
        "sure, wrong",
        "likely, right",
        "likely, wrong",
        "command",
        "one look",
    )
    print(" " * 36, *(f"{column:>14}" for column in columns))
    for (group, kind), count in sorted(counts.items()):
        shares = (f"{count[column] / count['asked']:14.1%}" for column in columns)
        print(f"{group:18} {kind:12} {count['asked']:4}", *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps Whisper's looks between runs")
    arguments = parser.parse_args()
    if arguments.cache and arguments.cache.exists():
        trials = pickle.loads(arguments.cache.read_bytes())
    else:
        trials = list(run_trials(arguments.manifest))
        if arguments.cache:
            arguments.cache.write_bytes(pickle.dumps(trials))
    cross_validate(trials)
    print("WEIGHTS =", tuple(fit(trials)))


if __name__ == "__main__":
    main()
