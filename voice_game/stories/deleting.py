"""Deleting for an adult: the story or sentence, and whatever else still holds a part of it."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import Literal

from voice_game.errors import GameError
from voice_game.family.progress import ProgressStore, waiting_progress
from voice_game.games.catalogue import GAMES
from voice_game.messages import Message
from voice_game.scratch import erase_abandoned_scratch, scratch_folders
from voice_game.stories import names
from voice_game.stories.ledger import load_ledger
from voice_game.stories.rescue import rescue_folders, rescue_places
from voice_game.stories.set_aside import SetAside
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story

EXPORTING = "export"  # The purpose of the scratch folders in which the page prepares a download.
# A sentence's index, `names.TITLE`, the story's friend, or None for the whole story.
Erased = int | Literal["friend"] | None


def delete_for_good(home: Path, shelf: Shelf, story_id: str, index: Erased = None) -> None:
    """The speech cache never holds a caption or a title."""
    story = shelf.get(story_id)
    _delete(shelf, story.id, index)
    if index is None:
        for entry in (aside := SetAside(home)).entries(story.id):
            aside.shelf.delete(entry.id)
    for folder in scratch_folders(home, EXPORTING):
        shutil.rmtree(folder, ignore_errors=True)
    for place in rescue_places(home):
        erase_abandoned_scratch(place)
    # Earlier releases rescued into the user's own folder too.
    for folder in rescue_folders((*rescue_places(home), Path.home())):
        try:
            _delete_rescued(folder, story, index)
        except (GameError, OSError):
            shelf.notices.append(Message("stories.folder_remains", folder=folder))
    if not (shelf.folder / story.id).exists():
        ledger = load_ledger(home)
        ledger.note_deletion(story.id)
        ledger.save(home)
    if index == names.TITLE or index == "friend":
        return  # A saved game holds neither.
    for folder in (home, *waiting_progress(home)):
        with closing(ProgressStore(folder)) as progress:
            for saved in progress.saved_games(GAMES):
                if saved.story == story.id:
                    progress.forget(saved.game, index)


def _delete(shelf: Shelf, story_id: str, index: Erased) -> None:
    if index is None:
        shelf.delete(story_id)
    elif index == "friend":
        shelf.delete_friend(story_id)
    elif index == names.TITLE:
        shelf.delete_title_voice(story_id)
    else:
        shelf.delete_sentence(story_id, index)


def _delete_rescued(folder: Path, story: Story, index: Erased) -> None:
    """A story that was imported beside its own first half has another id, of the same time."""
    rescued, time = Shelf(folder), names.time_of(story.id)
    copies = [each for each in rescued.stories() if time and names.time_of(each.id) == time]
    for copy in copies:
        if _has(copy, index):
            _delete(rescued, copy.id, index)
    if copies and not list(folder.glob("[!.]*")):
        shutil.rmtree(folder)


def _has(story: Story, index: Erased) -> bool:
    if index == "friend":
        return story.with_a_friend is not None
    return index is None or bool(
        story.title_file if index == names.TITLE else story.sentence(index)
    )
