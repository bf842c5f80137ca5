"""Fit the weights in models/fusion, and try them on speakers that they were not fitted to.

python -m scripts.training.fit_fusion MANIFEST.tsv [--cache FILE] [--dry-run]

MANIFEST.tsv has the columns set, path (from its own folder), language, speaker and text; a noise's
text is its name in square brackets. Run it again after any network has been trained. It takes
about 25 minutes.
"""

import argparse
import pickle
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from scripts.training.trials import (
    CHOICES,
    Recording,
    is_kept_from_lora,
    questions,
    recordings,
)
from tests.harness.speech import offer, wording
from voice_game import folders
from voice_game.audio.samples import HEARING_RATE
from voice_game.hearing.decision import Evidence, Strength, decide
from voice_game.hearing.endpointing.frames import FRAME
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.endpointing.vad import VoiceDetector
from voice_game.hearing.endpointing.voicing import find_voice
from voice_game.hearing.enhancement.dereverberation import Dereverberated, dereverberate
from voice_game.hearing.scorers.fusion import (
    COLUMNS,
    ENGLISH,
    NO_PHONES,
    OTHER_LANGUAGES,
    WEIGHTS_FILE,
    PassScores,
    Weights,
    features,
    fuse,
    group_of,
)
from voice_game.hearing.scorers.phones.scorer import PhoneScorer
from voice_game.hearing.scorers.whisper.model import Whisper
from voice_game.hearing.scorers.whisper.spotting import QUICK_PASS, THOROUGH_PASS, Spotter

FOLDS = 4
# Few speakers stand behind the weights for other languages, so all are drawn to one shared fit.
PULL = 3.0
HEADING = """\
# scripts/training/fit_fusion.py writes this file. The features are in hearing/scorers/fusion.py.
# There is a group for answers whose phones were not scored, one for English and one for the rest.
# A feature has three weights: after the quick pass, after both, and after both with the network.
"""


@dataclass(frozen=True)
class Trial:
    group: str
    speaker: str
    text: str
    language: str
    choices: list[str]
    answer: str | None
    passes: list[PassScores]

    def without(self, **scores: Any) -> "Trial":
        """The same trial, as if these phone scorers had not run."""
        passes = [replace(each, phones=replace(each.phones, **scores)) for each in self.passes]
        return replace(self, passes=passes)

    def without_phones(self) -> "Trial":
        return self.without(alignment=None, network=None)

    def as_at(self, column: int) -> "Trial":
        """The same trial, with only what is known for that column of the weights."""
        earlier = self.without(network=None).passes
        return replace(self, passes=(earlier[:1], earlier, self.passes)[column])

    @property
    def weight_groups(self) -> set[str]:
        return {group_of(self.passes, each) for each in self.choices} if self.passes else set()


def run_trials(manifest: Path) -> Iterator[Trial]:
    everything, detector, phones = recordings(manifest), VoiceDetector(), PhoneScorer()
    tiny, base = (Whisper(folders.models() / name) for name in ("whisper-tiny", "whisper-base"))
    if missing := phones.degraded():
        raise SystemExit(missing[0])
    for number, each in enumerate(everything):
        about = each.group, each.speaker, each.text, each.language
        asked, hints = list(questions(each, everything, number)), wording(each.language)["hearing"]
        if not (sounds := sounds_in(each, detector)):
            yield from (Trial(*about, choices, answer, []) for choices, answer in asked)
        for sound in sounds:
            # Whisper's work on a sound is done once, and held against every question.
            quick = Spotter(tiny, QUICK_PASS, sound, each.language, hints)
            thorough = Spotter(base, THOROUGH_PASS, sound, each.language, hints)
            seconds = len(sound.samples) / HEARING_RATE
            for choices, answer in asked:
                vocabulary, passes = offer(*choices, language=each.language), []
                for spotter, rows in ((quick, None), (thorough, thorough.encoder_rows)):
                    spotted = spotter.spot(vocabulary)
                    scores = phones.score(sound.samples, vocabulary, spotted.transcript, rows)
                    passes.append(PassScores(spotted, scores, seconds, sound.pitch, sound.distance))
                yield Trial(*about, choices, answer, passes)


def sounds_in(recording: Recording, detector: VoiceDetector) -> list[Dereverberated]:
    """Speech is taken whole. Each burst of a noise comes by itself, since each may end a turn."""
    samples = np.pad(recording.samples, (0, 16 * FRAME))
    margins = ENDPOINTING.lead_in_seconds, ENDPOINTING.tail_seconds
    stretches = find_voice(samples, detector).stretches(*margins)
    parts = [samples[a * FRAME : b * FRAME] for a, b in stretches]
    if parts and not recording.is_noise:
        parts = [np.concatenate(parts)]
    return list(map(dereverberate, parts))


def fit_column(
    column: int, trials: Sequence[Trial], prior: dict[str, float] | None = None
) -> dict[str, float]:
    """A logistic choice between the offered words and "none of these", for one column."""
    trials = [trial.as_at(column) for trial in trials]
    named = [[features(t.passes, c) for c in t.choices] for t in trials]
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
    by_group = {
        s: [t for t in trials if t.weight_groups == {s}] for s in (ENGLISH, OTHER_LANGUAGES)
    }
    for column in range(COLUMNS):
        weights[NO_PHONES].append(
            fit_column(column, [t.without_phones() for t in trials if t.passes])
        )
        shared = fit_column(column, [trial for some in by_group.values() for trial in some])
        for group, some in by_group.items():
            weights[group].append(fit_column(column, some, shared))
    return {
        group: {name: [column[name] for column in columns] for name in columns[0]}
        for group, columns in weights.items()
    }


def as_toml(weights: Weights) -> str:
    lines = [HEADING]
    for group, table in weights.items():
        lines += [f'["{group}"]', *(f"{name} = {list(row)}" for name, row in table.items()), ""]
    return "\n".join(lines)


def outcome(trial: Trial, weights: Weights) -> list[str]:
    if not trial.passes:
        return ["asked"]
    vocabulary = offer(*trial.choices, language=trial.language)
    decision, marks = decide(Evidence(vocabulary, fuse(trial.passes[:1], weights))), ["asked"]
    if decision.strength is Strength.CLEAR:
        marks.append("one pass")
    else:
        decision = decide(Evidence(vocabulary, fuse(trial.passes, weights)))
    verdict = decision.verdict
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
            if fold == held_out and is_kept_from_lora(trial.group, trial.speaker):
                key = trial.group, "offered" if trial.answer else "not offered"
                counts[*key, ""].update(outcome(trial, weights))
                counts[*key, NO_PHONES].update(outcome(trial.without_phones(), weights))
    columns = [f"{how}, {what}" for how in ("sure", "likely") for what in ("right", "wrong")]
    columns += ["command", "one pass"]
    print(" " * 49, *(f"{column:>13}" for column in columns))
    for (group, kind, means), count in sorted(counts.items()):
        shares = (f"{count[column] / count['asked']:13.1%}" for column in columns)
        print(f"{group:22} {kind:11} {means:9} {count['asked']:4}", *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps the scores between runs")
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
