"""`hear`: what the game would make of some recordings."""

import unicodedata
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from voice_game import folders
from voice_game.audio.files import read_sound
from voice_game.audio.samples import HEARING_RATE
from voice_game.cli.household import household_for
from voice_game.conversation.question import COMMANDS
from voice_game.errors import GameError
from voice_game.hearing.answer import hear_clip
from voice_game.hearing.sentence import LONGEST_SECONDS
from voice_game.provision.installed import is_any_installed

_MOST_CHOICES, _LONGEST_CHOICE = 50, 60


def hear(arguments: Namespace) -> None:
    choices = None if arguments.choices is None else _choices(arguments.choices)
    for name in arguments.files:
        if not Path(name).is_file():
            raise GameError(f"There is no file {name}; check its name.")
    household = household_for(arguments)
    if not is_any_installed(folders.models()):  # scripts/play.py leaves set-up to the command.
        household.engines.fetch_missing_models()
    language = household.language
    vocabulary = language.vocabulary_of(choices or {}, COMMANDS)
    with closing(household.engines.ears()) as ears:
        ears.warm_up().result()
        for name in arguments.files:
            samples = read_sound(Path(name), longest=LONGEST_SECONDS).at(HEARING_RATE)
            if choices is None:
                heard = ears.caption(samples, vocabulary.language, vocabulary.hints).result().text
            else:
                verdict = hear_clip(ears, vocabulary, samples)
                sure = verdict.certainty == "sure" and verdict.answer in choices
                heard = verdict.answer or "" if sure else ""
            print(name, heard or "-", sep="\t", flush=True)


def _choices(text: str) -> dict[str, tuple[str, ...]]:
    words = [word.strip() for word in text.split(",") if word.strip()]
    if not 0 < len(words) <= _MOST_CHOICES or max(map(len, words)) > _LONGEST_CHOICE:
        raise GameError(
            f"--choices takes 1 to {_MOST_CHOICES} words of up to {_LONGEST_CHOICE} characters, "
            "separated by commas, such as yes,no."
        )
    return {word: (unicodedata.normalize("NFC", word),) for word in words}
