"""How well the narrator tells what a child said at story time, and says a thing back.

    .venv/bin/python -m scripts.benchmarks.meaning [--language fr] [--spoken] [--misses]
    .venv/bin/python -m scripts.benchmarks.meaning --recordings MANIFEST.tsv SET [SET ...]

The first form uses the phrasings in tests/hearing/held_out/, which the classifier never learns
from. `--spoken` has a voice say them, played faster so that its pitch and formants are a child's.
The second is for recordings of story sentences. Its manifest has the columns `path`, `set` and
`text`.
"""

import argparse
import csv
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tests.harness.held_out import held_out, rates
from voice_game.app.household import Household, household_for
from voice_game.app.meaning import meaning_in_file
from voice_game.audio.files import write_sound
from voice_game.audio.samples import Clip
from voice_game.conversation.meaning import Meaning
from voice_game.hearing.sentences.meaning import interpreter_for
from voice_game.hearing.wording import words_of
from voice_game.scratch import scratch_folder
from voice_game.speaking.narrator import Utterance

_PITCH = 1.22


def phrasings(household: Household, spoken: bool, every: int) -> Iterator[tuple[str, str, Meaning]]:
    language, engines = household.language, household.engines
    with (
        scratch_folder(household.home, "benchmark") as folder,
        closing(engines.ears()) as ears,
        closing(engines.narrator()) as voice,
    ):
        for kind, text in held_out(language.code)[::every]:
            if spoken:
                clip = voice.render(Utterance(text, 0.95 / _PITCH))
                write_sound(
                    path := folder / "said.wav", Clip(clip.samples, round(clip.rate * _PITCH))
                )
            else:
                (path := folder / "said.txt").write_text(text, encoding="utf-8")
            yield kind, text, meaning_in_file(path, language, ears if spoken else None)


def score_recordings(household: Household, manifest: Path, name: str, every: int) -> None:
    interpreter = interpreter_for(household.language.code)
    assert interpreter is not None
    with manifest.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == name][::every]
    named = right = wrong = mistaken = 0
    with closing(household.engines.ears()) as ears:
        for row in rows:
            meaning = meaning_in_file(manifest.parent / row["path"], household.language, ears)
            said = [mention.thing for mention in interpreter.things.mentions(words_of(row["text"]))]
            named += bool(said)
            right += meaning.thing in said
            wrong += meaning.thing not in (None, *said)
            mistaken += not meaning.is_told
    print(
        f"{name}: of {len(rows)} sentences, {mistaken} were taken for no story and {wrong} got a",
        f"wrong thing. Of the {named} that name a thing, {right} had one said back.",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", default="en")
    parser.add_argument("--voice")
    parser.add_argument("--spoken", action="store_true")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="try only one in N")
    parser.add_argument("--misses", action="store_true", help="print each mistake")
    parser.add_argument("--recordings", nargs="+", metavar="MANIFEST.tsv SET")
    arguments = parser.parse_args()
    household = household_for(Namespace(language=arguments.language, voice=arguments.voice))
    if arguments.recordings:
        for name in arguments.recordings[1:]:
            score_recordings(household, Path(arguments.recordings[0]), name, arguments.every)
        return
    results = list(phrasings(household, arguments.spoken, arguments.every))
    for kind, text, meaning in results if arguments.misses else ():
        if meaning.kind != kind and not (kind == "story" and meaning.is_told):
            print(f"{kind} as {meaning.kind}: {text}")
    for name, rate in rates([(kind, meaning) for kind, _, meaning in results]).items():
        print(f"{name}: {rate:.1%}")


if __name__ == "__main__":
    main()
