"""`own-words`: a child teaches the game how they say things, or a parent erases that."""

from argparse import Namespace

from voice_game import folders
from voice_game.cli.playing import give_lesson
from voice_game.errors import GameError
from voice_game.family.ini import folded
from voice_game.family.own_words import OwnWords
from voice_game.family.settings import load_settings
from voice_game.messages import Message
from voice_game.output import confirmed, printable_line, show


def own_words(arguments: Namespace) -> None:
    home, name = folders.home(), arguments.child
    if arguments.erase:
        OwnWords(home).erase(name)
        show(Message("cli.no_own_words", name=name) if name else Message("cli.no_own_words_at_all"))
        return
    if name is None:
        raise GameError(Message("cli.whose_words"))
    child = next((c for c in load_settings(home).children if folded(c.name) == folded(name)), None)
    if child is None or child.answering != "voice":
        raise GameError(Message("cli.child_without_voice", name=name))
    agreed = arguments.yes or OwnWords(home).has(child.name)
    if not agreed and not confirmed(Message("cli.consent", name=printable_line(child.name))):
        raise GameError(Message("cli.nothing_learnt"))
    give_lesson(arguments, child)
