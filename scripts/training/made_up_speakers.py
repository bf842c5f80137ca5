"""Write clips of a language's words, each said by a new blend of Kokoro's speakers.

python -m scripts.training.made_up_speakers LANGUAGE VOICES FOLDER [--clips N] [--first N]

VOICES holds Kokoro's voice files. Each clip goes into FOLDER with a .txt of what it says.
"""

import argparse
import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from tests.harness.speech import wording
from voice_game import folders
from voice_game.assets import LANGUAGES
from voice_game.audio.samples import HEARING_RATE, Clip
from voice_game.hearing.wording import words_of
from voice_game.languages.loading import load_language
from voice_game.speaking import kokoro_voice

_NATIVES = {"en": ("en-us", "[ab][fm]_*.bin"), "fr": ("fr-fr", "ff_*.bin")}


def texts_in(table: object) -> Iterator[str]:
    if isinstance(table, str):
        yield table
    elif isinstance(table, dict | list):
        for value in table.values() if isinstance(table, dict) else table:
            yield from texts_in(value)


def sayings(code: str) -> tuple[list[str], list[str]]:
    """What children are asked to say, and all the other words of the language's wording."""
    language = load_language(code)
    names = [language.form(noun) for noun in language.section("nouns")]
    asked = {word for name in names for word in name.lower().split()}
    asked |= set(texts_in(wording(code)["commands"]))
    asked |= {group.split("/")[0] for group in wording(code)["hearing"]["spellings"]}
    files = [*(LANGUAGES / code).glob("*.toml"), *LANGUAGES.parent.rglob(f"{code}.toml")]
    tables = [tomllib.loads(f.read_text(encoding="utf-8")) for f in files if f.stem != "hearing"]
    lines = [re.sub(r"{.*?}", "", text) for text in texts_in(tables) if " " in text]
    others = {word for line in lines for word in words_of(line) if word.isalpha() and word[2:]}
    return sorted(asked), sorted(others)


def phrase(asked: list[str], others: list[str], chance: random.Random) -> str:
    count = chance.choice((1, 1, 2, 3, 4))
    said = [chance.choice(asked if chance.random() < 0.4 else others) for _ in range(count)]
    return ", ".join(said) + chance.choice("..!?")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=_NATIVES)
    parser.add_argument("voices", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clips", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first clip's number and seed")
    arguments = parser.parse_args()
    tag, natives = _NATIVES[arguments.language]
    everyone, native = (
        [np.fromfile(path, np.float32) for path in sorted(arguments.voices.resolve().glob(name))]
        for name in ("*.bin", natives)
    )
    folder = arguments.folder.resolve()  # The voice changes the working folder.
    folder.mkdir(parents=True, exist_ok=True)
    voice = kokoro_voice.KokoroVoice(folders.models() / "kokoro", kokoro_voice._SPEAKERS[tag])
    asked, others = sayings(arguments.language)
    for number in range(arguments.first, arguments.first + arguments.clips):
        chance = random.Random(number)
        text = phrase(asked, others, chance)
        share = chance.uniform(0.3, 1)
        blend = share * chance.choice(everyone) + (1 - share) * chance.choice(native)
        voice._styles = blend.reshape(voice._styles.shape)
        sound = Clip(voice._run(voice.phonemes(text), chance.uniform(0.9, 1.35)), 24_000)
        soundfile.write(folder / f"{number}.wav", sound.at(HEARING_RATE), HEARING_RATE)
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
