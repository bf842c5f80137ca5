"""`hear`: what the game would make of some recordings."""

import unicodedata
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from voice_game import folders
from voice_game.app.household import household_for
from voice_game.app.meaning import meaning_in_file
from voice_game.audio.files import read_sound
from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.conversation.question import COMMANDS
from voice_game.conversation.vocabulary import Phrases
from voice_game.errors import GameError
from voice_game.family.ini import folded
from voice_game.hearing.clips import hear_clip, turns_in
from voice_game.hearing.ears import Ears
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.scorers.own_words import Example
from voice_game.languages.language import Language
from voice_game.messages import Message
from voice_game.output import tell_adult
from voice_game.provision.installed import is_any_installed

_MOST_CHOICES, _LONGEST_CHOICE, _MOST_RECORDINGS = 50, 60, 20


def hear(arguments: Namespace) -> None:
    choices = None if arguments.choices is None else _choices(arguments.choices)
    for name in arguments.files:
        if not Path(name).is_file():
            raise GameError(Message("cli.no_file", name=name))
    recordings = _recordings_in(arguments.examples, choices) if arguments.examples else {}
    household = household_for(arguments, plays_voices=False)
    household.tell_notices()
    if arguments.meaning and all(map(_is_typed, arguments.files)):
        for name in arguments.files:
            _print_meaning(name, household.language, None)
        return
    if not is_any_installed(folders.models()):  # scripts/play.py leaves set-up to the command.
        household.engines.fetch_missing_models()
    language = household.language
    vocabulary = language.vocabulary_of(choices or {}, COMMANDS)
    with closing(household.engines.ears()) as ears:
        ears.warm_up().result()
        examples = {
            word: examples_from(ears, language, word, paths) for word, paths in recordings.items()
        }
        for name in arguments.files:
            if arguments.meaning:
                _print_meaning(name, language, ears)
                continue
            samples = read_for_hearing(Path(name))
            if choices is None:
                heard = ears.caption(samples, vocabulary.language, vocabulary.hints).result().text
            else:
                verdict = hear_clip(ears, vocabulary, samples, examples)
                sure = verdict.certainty == "sure" and verdict.answer in choices
                heard = verdict.answer or "" if sure else ""
            print(name, heard or "-", sep="\t", flush=True)


def _is_typed(name: str) -> bool:
    return name.lower().endswith(".txt")


def _print_meaning(name: str, language: Language, ears: Ears | None) -> None:
    meaning = meaning_in_file(Path(name), language, None if _is_typed(name) else ears)
    thing = meaning.thing.word if meaning.thing and meaning.kind == "story" else "-"
    print(name, meaning.kind, thing, sep="\t", flush=True)


def read_for_hearing(path: Path) -> Samples:
    return read_sound(path, longest=ENDPOINTING.longest_sentence_seconds).at(HEARING_RATE)


def _recordings_in(folder: Path, choices: Phrases | None) -> dict[str, list[Path]]:
    if choices is None:
        raise GameError(Message("cli.examples_need_choices"))
    if not folder.is_dir():
        raise GameError(Message("cli.no_examples_folder", folder=folder))
    by_word = {folded(each.name): each for each in folder.iterdir() if each.is_dir()}
    recordings = {
        word: sorted(path for path in by_word[folded(word)].glob("[!.]*") if path.is_file())
        for word in choices
        if folded(word) in by_word
    }
    if any(len(paths) > _MOST_RECORDINGS for paths in recordings.values()):
        raise GameError(Message("cli.too_many_examples", folder=folder, most=_MOST_RECORDINGS))
    return recordings


def examples_from(ears: Ears, language: Language, word: str, paths: list[Path]) -> list[Example]:
    """As in a lesson, what is understood already is not kept."""
    one_word, examples = language.vocabulary_of(_choices(word), ()), []
    for path in paths:
        turns = list(turns_in(ears, one_word, read_for_hearing(path)))
        if not turns:
            tell_adult(Message("cli.no_voice_in_example", path=path), one_line=True)
        elif all(verdict.certainty != "sure" for verdict, _ in turns):
            examples.append(ears.example(max((speech for _, speech in turns), key=len)).result())
    return examples


def _choices(text: str) -> dict[str, tuple[str, ...]]:
    words = [word.strip() for word in text.split(",") if word.strip()]
    if not 0 < len(words) <= _MOST_CHOICES or max(map(len, words)) > _LONGEST_CHOICE:
        raise GameError(Message("cli.choices", most=_MOST_CHOICES, longest=_LONGEST_CHOICE))
    return {word: (unicodedata.normalize("NFC", word),) for word in words}
