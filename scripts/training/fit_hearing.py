"""Fit the weights in hearing/weights.toml, and try them on speakers that they were not fitted to.

python -m scripts.training.fit_hearing MANIFEST.tsv [--cache FILE] [--dry-run]

MANIFEST.tsv has the columns set, path (from its own folder), language, speaker and text; a noise's
text is its name in square brackets. Run it again after fit_phones. It takes about 25 minutes.
"""

import argparse
import pickle
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from scripts.training.hearing_trials import (
    CHOICES,
    Recording,
    is_kept_from_tuning,
    questions,
    recordings,
)
from tests.harness.speech import offer, wording
from voice_game import folders
from voice_game.hearing.clearing import Cleared, cleared
from voice_game.hearing.decision import LOOK_PLANS, decide
from voice_game.hearing.phones.likeness import installed_phone_ear
from voice_game.hearing.spotting import Look, Reading
from voice_game.hearing.voice import FRAME, VoiceDetector
from voice_game.hearing.voicing import LEAD_IN, TAIL, find_voice
from voice_game.hearing.weighing import NO_PHONES, WEIGHTS_FILE, Weights, features, source_of
from voice_game.hearing.whisper import Whisper

FOLDS = 4
# Few speakers stand behind the weights for rules, so all are drawn to a fit of everything.
PULL = 3.0
HEADING = """\
# Written by scripts/training/fit_hearing.py. The features are those of weighing.py.
# A table for each source of an answer's phones; a weight after one look, after two, and after
# two and the phone network.
"""


@dataclass(frozen=True)
class Trial:
    group: str
    speaker: str
    text: str
    language: str
    choices: list[str]
    answer: str | None
    looks: list[Look]

    def without_phones(self) -> "Trial":
        return replace(self, looks=[replace(look, likeness=None) for look in self.looks])

    def as_at(self, column: int) -> "Trial":
        """With only what is known for that column of the weights."""
        unread = [
            replace(k, likeness=k.likeness and replace(k.likeness, read=None)) for k in self.looks
        ]
        return replace(self, looks=(unread[:1], unread, self.looks)[column])

    @property
    def sources(self) -> set[str]:
        return {source_of(self.looks, choice) for choice in self.choices} if self.looks else set()


def run_trials(manifest: Path) -> Iterator[Trial]:
    everything, detector = recordings(manifest), VoiceDetector()
    models = [Whisper(folders.models() / name) for name in ("whisper-tiny", "whisper-base")]
    phones = installed_phone_ear()
    assert phones is not None
    for number, each in enumerate(everything):
        for sound in sounds_in(each, detector) or [None]:
            hints, readings = wording(each.language)["hearing"], []
            if sound:
                sounding = phones.sound_out(sound.samples)
                readings = [
                    Reading(models[v.model], v, sound, each.language, hints) for v in LOOK_PLANS
                ]
            for choices, answer in questions(each, everything, number):
                vocabulary = offer(*choices, language=each.language)
                looks = []
                for reading in readings:
                    look = reading.look(vocabulary)
                    likeness = phones.likeness(sounding, vocabulary, look.heard, reading.tuned_rows)
                    looks.append(replace(look, likeness=likeness))
                about = each.group, each.speaker, each.text, each.language
                yield Trial(*about, choices, answer, looks)


def sounds_in(recording: Recording, detector: VoiceDetector) -> list[Cleared | None]:
    """All that was said; but each burst of a noise by itself, since each may end a turn."""
    samples = np.pad(recording.samples, (0, 16 * FRAME))
    stretches = find_voice(samples, detector).stretches(LEAD_IN, TAIL)
    parts = [samples[a * FRAME : b * FRAME] for a, b in stretches]
    if parts and not recording.is_noise:
        parts = [np.concatenate(parts)]
    return list(map(cleared, parts))


def fit_column(
    column: int, trials: Sequence[Trial], prior: dict[str, float] | None = None
) -> dict[str, float]:
    """A logistic choice between the offered words and "none of these", for one column."""
    trials = [trial.as_at(column) for trial in trials]
    named = [[features(t.looks, c) for c in t.choices] for t in trials]
    names = list(named[0][0])
    table = np.array([[[each[name] for name in names] for each in trial] for trial in named])
    truth = np.eye(CHOICES + 1)[[t.choices.index(t.answer) if t.answer else -1 for t in trials]]
    start = np.array([prior[name] if prior else 0.0 for name in names])
    pull = np.array([0, *[PULL if prior else 1] * (len(start) - 1)])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = log_softmax(np.pad(table @ weights, ((0, 0), (0, 1))), axis=1)
        slope = np.einsum("tc,tcf->f", (np.exp(chances) - truth)[:, :CHOICES], table)
        moved = weights - start
        return pull @ moved**2 - (truth * chances).sum(), 2 * pull * moved + slope

    fitted = minimize(loss, start, jac=True).x
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}


def fit(trials: Sequence[Trial]) -> Weights:
    weights: dict[str, list[dict[str, float]]] = defaultdict(list)
    by_source = {s: [t for t in trials if t.sources == {s}] for s in ("dictionary", "rules")}
    for column in range(len(LOOK_PLANS) + 1):
        weights[NO_PHONES].append(
            fit_column(column, [t.without_phones() for t in trials if t.looks])
        )
        shared = fit_column(column, [trial for some in by_source.values() for trial in some])
        for source, some in by_source.items():
            weights[source].append(fit_column(column, some, shared))
    return {
        source: {name: [column[name] for column in columns] for name in columns[0]}
        for source, columns in weights.items()
    }


def as_toml(weights: Weights) -> str:
    lines = [HEADING]
    for source, table in weights.items():
        lines += [f'["{source}"]', *(f"{name} = {list(row)}" for name, row in table.items()), ""]
    return "\n".join(lines)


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
    counts: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    folds = [zlib.crc32((trial.speaker or trial.text).encode()) // 2 % FOLDS for trial in trials]
    for held_out in range(FOLDS):
        weights = fit([t for t, fold in zip(trials, folds, strict=True) if fold != held_out])
        for trial, fold in zip(trials, folds, strict=True):
            if fold == held_out and is_kept_from_tuning(trial.group, trial.speaker):
                key = trial.group, "offered" if trial.answer else "not offered"
                counts[*key, ""].update(outcome(trial, weights))
                counts[*key, NO_PHONES].update(outcome(trial.without_phones(), weights))
    columns = [f"{how}, {what}" for how in ("sure", "likely") for what in ("right", "wrong")]
    columns += ["command", "one look"]
    print(" " * 49, *(f"{column:>13}" for column in columns))
    for (group, kind, means), count in sorted(counts.items()):
        shares = (f"{count[column] / count['asked']:13.1%}" for column in columns)
        print(f"{group:22} {kind:11} {means:9} {count['asked']:4}", *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps Whisper's looks between runs")
    parser.add_argument("--dry-run", action="store_true", help="leaves the weights as they are")
    arguments = parser.parse_args()
    if arguments.cache and arguments.cache.exists():
        trials = pickle.loads(arguments.cache.read_bytes())
    else:
        trials = list(run_trials(arguments.manifest))
        if arguments.cache:
            arguments.cache.write_bytes(pickle.dumps(trials))
    cross_validate(trials)
    if not arguments.dry_run:
        WEIGHTS_FILE.write_text(as_toml(fit(trials)), encoding="utf-8")
        print(f"Wrote {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
