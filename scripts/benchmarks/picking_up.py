"""How often the narrator repeats a thing that a child named, and how often wrongly.

    .venv/bin/python -m scripts.benchmarks.picking_up MANIFEST.tsv SET [SET ...]

The manifest has the columns `path`, `set` and `text`. Each set is of recordings in English.

The manual's figure is from the 107 `child-sentences`, on which the threshold (a chance of 0.9 from
Whisper) was chosen. Of 278 held-out `child-words`, 7 name a tile, and none was picked up. Vosk
alone picks up nothing.
"""

import csv
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from voice_game.app.household import household_for
from voice_game.audio.files import read_sound
from voice_game.audio.samples import HEARING_RATE
from voice_game.hearing.sentences.naming import surely_named
from voice_game.hearing.wording import answers_in, words_of
from voice_game.worlds.loading import picture_answers


def main(manifest: Path, sets: list[str]) -> None:
    household = household_for(Namespace(language="en"))
    things = household.language.vocabulary(tuple(picture_answers()), ())
    with manifest.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    with closing(household.engines.ears()) as ears:
        for name in sets:
            told, named, right, wrong = [row for row in rows if row["set"] == name], 0, 0, 0
            for row in told:
                sound = read_sound(manifest.parent / row["path"]).at(HEARING_RATE)
                caption = ears.caption(sound, things.language, things.hints).result()
                said = answers_in(words_of(row["text"]), things)
                named += bool(said)
                if picked := surely_named(caption, things):
                    right, wrong = right + (picked in said), wrong + (picked not in said)
                    print(f"  {picked}: {row['text']}")
            print(
                f"{name}: {len(told)} recordings, {named} name a thing,",
                f"{right} picked up rightly, {wrong} wrongly",
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
