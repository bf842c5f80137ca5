"""How well the narrator tells what a child said at story time, and says a thing back.

    .venv/bin/python -m scripts.benchmarks.meaning [--language fr] [--spoken] [--misses]
    .venv/bin/python -m scripts.benchmarks.meaning --recordings MANIFEST.tsv SET [SET ...]

The first form uses the phrasings in tests/hearing/held_out/, which the classifier never learns
from. `--spoken` has a voice say them, played faster so that its pitch and formants are a child's.
The second is for recordings of story sentences. Its manifest has the columns `path`, `set` and
`text`.

With `--rooms FOLDER`, all speech is heard across a room, as in the benchmark of accuracy. The
folder holds impulse responses. The household noises come from the folders beside it.
"""

import argparse
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tests.harness.exam import across_a_room
from tests.harness.held_out import held_out, rates
from tests.harness.speech import read_table
from voice_game.app.household import Household, household_for
from voice_game.app.meaning import meaning_in_file
from voice_game.audio.files import read_sound, write_sound
from voice_game.audio.samples import HEARING_RATE, Clip
from voice_game.conversation.meaning import Meaning
from voice_game.hearing.sentences.meaning import interpreter_for
from voice_game.hearing.wording import words_of
from voice_game.scratch import scratch_folder
from voice_game.speaking.narrator import Utterance

_PITCH = 1.22


def heard_file(clip: Clip, number: int, rooms: Path | None, folder: Path) -> Path:
    """Writes the clip as it would reach the microphone."""
    if rooms:
        distant = across_a_room(clip.at(HEARING_RATE), number, rooms, rooms.parent)
        clip = Clip(distant, HEARING_RATE)
    write_sound(path := folder / "said.wav", clip)
    return path


def phrasings(
    household: Household, spoken: bool, every: int, rooms: Path | None
) -> Iterator[tuple[str, str, Meaning]]:
    language, engines = household.language, household.engines
    with (
        scratch_folder(household.home, "benchmark") as folder,
        closing(engines.ears()) as ears,
        closing(engines.narrator()) as voice,
    ):
        for number, (kind, text) in enumerate(held_out(language.code)[::every]):
            if spoken:
                clip = voice.render(Utterance(text, 0.95 / _PITCH))
                raised = Clip(clip.samples, round(clip.rate * _PITCH))
                path = heard_file(raised, number, rooms, folder)
            else:
                (path := folder / "said.txt").write_text(text, encoding="utf-8")
            yield kind, text, meaning_in_file(path, language, ears if spoken else None)


def score_recordings(
    household: Household, manifest: Path, name: str, every: int, rooms: Path | None
) -> None:
    interpreter = interpreter_for(household.language.code)
    assert interpreter is not None
    rows = [row for row in read_table(manifest) if row["set"] == name][::every]
    named = right = wrong = mistaken = 0
    with (
        scratch_folder(household.home, "benchmark") as folder,
        closing(household.engines.ears()) as ears,
    ):
        for number, row in enumerate(rows):
            path = heard_file(read_sound(manifest.parent / row["path"]), number, rooms, folder)
            meaning = meaning_in_file(path, household.language, ears)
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
    parser.add_argument("--rooms", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    if arguments.rooms and not (arguments.spoken or arguments.recordings):
        parser.error("--rooms needs --spoken or --recordings")
    every, rooms = arguments.every, arguments.rooms
    household = household_for(Namespace(language=arguments.language, voice=arguments.voice))
    if arguments.recordings:
        for name in arguments.recordings[1:]:
            score_recordings(household, Path(arguments.recordings[0]), name, every, rooms)
        return
    results = list(phrasings(household, arguments.spoken, every, rooms))
    for kind, text, meaning in results if arguments.misses else ():
        if meaning.kind != kind and not (kind == "story" and meaning.is_told):
            print(f"{kind} as {meaning.kind}: {text}")
    stories = sum(kind == "story" for kind, _, _ in results)
    print(f"{stories} story answers and {len(results) - stories} others")
    for name, rate in rates([(kind, meaning) for kind, _, meaning in results]).items():
        print(f"{name}: {rate:.1%}")


if __name__ == "__main__":
    main()
