"""`own-words`: a child teaches the game how they say things, or a parent erases that."""

from argparse import Namespace

from voice_game import folders
from voice_game.cli.playing import give_lesson
from voice_game.errors import GameError
from voice_game.family.ini import folded
from voice_game.family.own_words import OwnWords
from voice_game.family.settings import load_settings
from voice_game.output import confirmed, printable_line

_CONSENT = (
    "The game will keep an outline of how {name} says the words that it does not understand, and "
    "add answers that they confirm in play. These are numbers, not recordings, and stay on this "
    "computer. `voice-game own-words --erase` erases them.\nType yes to agree: "
)


def own_words(arguments: Namespace) -> None:
    home, name = folders.home(), arguments.child
    if arguments.erase:
        OwnWords(home).erase(name)
        print(printable_line(f"No own words are kept for {name or 'any child'} now."))
        return
    if name is None:
        raise GameError("Say whose words to learn: --child NAME.")
    child = next((c for c in load_settings(home).children if folded(c.name) == folded(name)), None)
    if child is None or child.answering != "voice":
        raise GameError(
            f"No child called “{name}” answers by voice; "
            "run `voice-game settings answering voice --child NAME` first."
        )
    agreed = arguments.yes or OwnWords(home).has(child.name)
    if not agreed and not confirmed(_CONSENT.format(name=printable_line(child.name))):
        raise GameError("Nothing was learnt; type yes when asked, or add --yes.")
    give_lesson(arguments, child)
