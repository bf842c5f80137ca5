"""`set-aside`: hear, put back or delete what a child said that was left out of a story."""

from argparse import Namespace

from voice_game import folders
from voice_game.app.household import household_for
from voice_game.audio.room_tone import eased
from voice_game.cli.say import play_aloud
from voice_game.cli.shelf import open_shelf, set_aside_line
from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.output import confirmed, show
from voice_game.stories.set_aside import SetAside


def set_aside(arguments: Namespace) -> None:
    aside = SetAside(folders.home())
    entry = aside.get(arguments.entry)
    show(set_aside_line(entry))
    if arguments.action == "put-back":
        with open_shelf() as shelf:
            story = aside.put_back(entry.id, shelf)
            show(Message("cli.put_back", story=story.id))
    elif arguments.action == "delete":
        if not arguments.yes and not confirmed(Message("cli.confirm_this")):
            raise GameError(Message("cli.nothing_deleted"))
        aside.shelf.delete(entry.id)
        show(Message("cli.deleted_this"))
    elif voice := aside.voice(entry):
        play_aloud(household_for(arguments, plays_voices=False), lambda: eased(voice))
    else:
        raise GameError(next(iter(aside.shelf.losses), Message("cli.typed")))
