"""`settings`: show them, or change one."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from voice_game import folders
from voice_game.errors import GameError
from voice_game.family.ini import as_key, folded, unquoted
from voice_game.family.safe_settings import usable_settings
from voice_game.family.settings import (
    FILE,
    Field,
    change_setting,
    describe,
    load_settings,
)
from voice_game.messages import Message
from voice_game.output import printable, show, tell_adult
from voice_game.speaking.names import needs_said_as


def settings(arguments: Namespace) -> None:
    home, key, value, child = folders.home(), arguments.key, arguments.value, arguments.child
    if arguments.remove:
        _remove(home, child)
    elif key is None:
        show(Message("cli.settings_at", path=home / FILE))
        print()
        _print(describe(load_settings(home)))
    elif value is None:
        raise GameError(Message("cli.no_value", key=key))
    elif as_key(key) == "name":
        _ask_how_to_say(home, _rename(home, child, value))
    else:
        _change(home, key, value, child)


def _change(home: Path, key: str, value: str, child: str | None) -> None:
    known = []
    with suppress(GameError):  # This very change may be what mends the file.
        known = [each.name for each in load_settings(home).children]
    change_setting(home, key, value, child)
    changed = as_key(key), folded(unquoted((child or "").strip()))
    fields = [f for f in describe(load_settings(home)) if (f.key, folded(f.child or "")) == changed]
    _print(fields)
    if changed == ("language", ""):
        from voice_game.launcher.installing import follow_family_language  # It loads Pillow.

        follow_family_language()
    for name in {field.child for field in fields if field.child and field.child not in known}:
        _ask_how_to_say(home, name)


def _remove(home: Path, child: str | None) -> None:
    from voice_game.family.children import remove_child  # It loads the sound libraries.

    if child is None:
        raise GameError(Message("cli.whom_to_remove"))
    remove_child(home, child)
    show(Message("cli.child_removed", child=child))


def _rename(home: Path, child: str | None, new_name: str) -> str:
    from voice_game.family.children import known_child, rename_child

    if child is None:
        raise GameError(Message("cli.whom_to_rename"))
    new_name = rename_child(home, child, new_name)
    show(Message("cli.child_renamed", child=child, new_name=new_name))
    if (renamed := known_child(home, new_name)) and renamed.said_as:
        tell_adult(Message("cli.still_said_as", said_as=renamed.said_as))
    return new_name


def _ask_how_to_say(home: Path, name: str) -> None:
    """Only a person at a terminal is waited for."""
    children = usable_settings(home).settings.children
    if not needs_said_as(name) or any(each.said_as for each in children if each.name == name):
        return
    trouble = Message("cli.name_unreadable", name=name)
    if sys.stdin and sys.stdin.isatty():
        tell_adult(Message("cli.spell_now", trouble=trouble))
        if said := sys.stdin.readline().strip():
            change_setting(home, "said_as", said, name)
            return
    tell_adult(Message("cli.spell_later", trouble=trouble))


def _print(fields: Iterable[Field]) -> None:
    owner: str | None = ""
    for field in fields:
        if field.child != owner:
            gap, owner = "" if owner == "" else "\n", field.child
            print(printable(gap + ("[game]" if owner is None else f"[child {owner}]")))
        row = "cli.inherited_setting" if field.inherited else "cli.setting"
        show(Message(row, setting=f"{field.key} = {field.value}".ljust(32), allowed=field.allowed))
