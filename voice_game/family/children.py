"""Renaming or removing a child, wherever the game knows them.

settings.ini changes last, so a change that is killed half way shows as not made, and making it
again finishes it. Stories keep the name that they were told under.
"""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from voice_game import folders
from voice_game.conversation.evening import Evening, Player
from voice_game.conversation.profile import Profile
from voice_game.errors import GameError
from voice_game.family.former_names import load_former_names, name_digest
from voice_game.family.ini import folded
from voice_game.family.own_words import OwnWords
from voice_game.family.progress import ProgressStore, waiting_progress
from voice_game.family.safe_settings import usable_settings
from voice_game.family.settings import NoSuchChildError, changing_name, removing_child
from voice_game.games.catalogue import GAMES

T = TypeVar("T")
REMOVED = ""  # A removed child has this in place of a new name.


def rename_child(home: Path, name: str, new_name: str) -> str:
    """Returns the new name as it was saved."""
    try:
        with changing_name(home, name, new_name) as (name, new_name):
            _move(home, name, new_name)
    except NoSuchChildError:
        # settings.ini may have the new name already, as after a change by hand.
        child = known_child(home, new_name)
        earlier = load_former_names(home).of(new_name)
        if not child or not (name_digest(name) in earlier or _is_remembered(home, name)):
            raise
        _move(home, name, new_name := child.name)
    return new_name


def remove_child(home: Path, name: str) -> None:
    """This also works for a child whose section was deleted by hand."""
    try:
        with removing_child(home, name) as name:
            child, former = known_child(home, name), load_former_names(home)
            former.note_removal(name, played_back=not child or child.play_voice_back)
            former.save(home)
            _erase(home, name)
    except NoSuchChildError:
        if not _is_remembered(home, name):
            raise
        _erase(home, name)


def known_child(home: Path, name: str) -> Profile | None:
    children = usable_settings(home).settings.children
    return next((child for child in children if folded(child.name) == folded(name)), None)


def rename_in_progress(home: Path, names: Mapping[str, str]) -> None:
    for folder in (home, *waiting_progress(home)):
        with closing(ProgressStore(folder)) as progress:
            progress.amend(GAMES, lambda evening: renamed(evening, names))
        if progress.failure:
            raise GameError(progress.failure)


def new_names(before: Sequence[Profile], after: Sequence[Profile]) -> dict[str, str]:
    """Finds who was renamed or removed while a game ran.

    A new name in the place of one that has gone is a rename.
    """
    kept = {child.name for child in before} & {child.name for child in after}
    pairs = ((old.name, new.name) for old, new in zip(before, after, strict=False))
    gone = {child.name: REMOVED for child in before if child.name not in kept}
    return gone | {old: new for old, new in pairs if kept.isdisjoint((old, new))}


def renamed(evening: Evening[Any], names: Mapping[str, str]) -> Evening[Any]:
    """A removed child's seat in an unfinished game is left to a guest."""
    names = {folded(old): new for old, new in names.items()}

    def called(old: str) -> str:
        return names.get(folded(old), old)

    def is_removed(name: str) -> bool:
        return names.get(folded(name)) == REMOVED

    def seated(player: Player) -> Player:
        name = player.profile.name
        profile = Profile() if is_removed(name) else replace(player.profile, name=called(name))
        return replace(player, profile=profile)

    def rekeyed(known: dict[str, T], place: int) -> dict[str, T]:
        """A key is made of parts between colons, and the child is the one at `place`."""
        same, moved = {}, {}
        for key, value in known.items():
            parts = key.split(":")
            if place >= len(parts) or folded(parts[place]) not in names:
                same[key] = value
            elif not is_removed(parts[place]):
                parts[place] = called(parts[place])
                moved[":".join(parts)] = value
        return same | moved

    memory = evening.memory
    memory = replace(
        memory,
        players=tuple(seated(each) for each in memory.players if not is_removed(each.profile.name)),
        taught=rekeyed(memory.taught, 1),
        levels=rekeyed(memory.levels, 1),
        mastery=rekeyed(memory.mastery, 1),
        talkativeness=rekeyed(memory.talkativeness, 0),
    )
    players = tuple(map(seated, evening.players))
    not_playing = tuple(filter(None, map(called, evening.not_playing)))
    return replace(evening, players=players, not_playing=not_playing, memory=memory)


def _move(home: Path, name: str, new_name: str) -> None:
    former = load_former_names(home)
    former.note_rename(name, new_name)
    former.save(home)
    rename_in_progress(home, {name: new_name})
    OwnWords(home).rename(name, new_name)
    # The cached speech says the old name.
    shutil.rmtree(folders.family_speech(home), ignore_errors=True)


def _erase(home: Path, name: str) -> None:
    shutil.rmtree(folders.family_speech(home), ignore_errors=True)
    OwnWords(home).erase(name)
    rename_in_progress(home, {name: REMOVED})
    with closing(ProgressStore(home)) as progress:
        progress.erase_leftovers()


def _is_remembered(home: Path, name: str) -> bool:
    with closing(ProgressStore(home)) as progress:
        evenings = progress.evenings(GAMES)
    in_progress = any(renamed(each, {name: REMOVED}) != each for each in evenings)
    return bool(name.strip()) and (in_progress or OwnWords(home).has(name))
