"""`set-aside`: hear, put back or delete what a child said that was left out of a story."""

from argparse import Namespace

from voice_game import folders
from voice_game.app.household import household_for
from voice_game.audio.room_tone import eased
from voice_game.cli.say import play_aloud
from voice_game.cli.shelf import open_shelf, set_aside_line
from voice_game.errors import GameError
from voice_game.output import confirmed, printable_line
from voice_game.stories.set_aside import SetAside


def set_aside(arguments: Namespace) -> None:
    aside = SetAside(folders.home())
    entry = aside.get(arguments.entry)
    print(set_aside_line(entry))
    if arguments.action == "put-back":
        with open_shelf() as shelf:
            print(printable_line(f"It is now in the story {aside.put_back(entry.id, shelf).id}."))
    elif arguments.action == "delete":
        if not arguments.yes and not confirmed("Delete this for good? Type yes: "):
            raise GameError("Nothing was deleted; type yes when asked, or add --yes.")
        aside.shelf.delete(entry.id)
        print("Deleted.")
    elif voice := aside.voice(entry):
        play_aloud(household_for(arguments, plays_voices=False), lambda: eased(voice))
    else:
        raise GameError(next(iter(aside.shelf.losses), "That was typed, so it has no recording."))
