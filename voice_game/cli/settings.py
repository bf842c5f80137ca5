"""`settings`: show them, or change one."""

from argparse import Namespace

from voice_game import folders
from voice_game.cli.output import printable
from voice_game.errors import GameError
from voice_game.family.settings import FILE, change_setting, describe, load_settings, remove_child


def settings(arguments: Namespace) -> None:
    home, key, child = folders.home(), arguments.key, arguments.child
    if arguments.remove:
        if child is None:
            raise GameError("Say whom to remove: --child NAME --remove.")
        remove_child(home, child)
    elif key is not None:
        if arguments.value is None:
            raise GameError(f'Give a value for {key}, or "" to go back to the default.')
        change_setting(home, key, arguments.value, child)
    print(f"Settings are in {home / FILE}")
    owner: str | None = ""
    for field in describe(load_settings(home)):
        if field.child != owner:
            owner = field.child
            print(printable("\n[game]" if owner is None else f"\n[child {owner}]"))
        print(printable(f"{f'{field.key} = {field.value}':32} # {field.allowed}"))
