"""Deleting for an adult: the story or sentence, and whatever else still holds a part of it."""

import shutil
from contextlib import closing
from pathlib import Path

from voice_game.errors import GameError
from voice_game.family.progress import ProgressStore, waiting_progress
from voice_game.games.catalogue import GAMES
from voice_game.scratch import erase_abandoned_scratch, scratch_folders
from voice_game.stories import names
from voice_game.stories.ledger import load_ledger
from voice_game.stories.rescue import rescue_folders, rescue_places
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story

EXPORTING = "export"  # The purpose of the scratch folders in which the page prepares a download.


def delete_for_good(home: Path, shelf: Shelf, story_id: str, index: int | None = None) -> None:
    """`index` may be `names.TITLE`. The speech cache never holds a caption or a title."""
    story = shelf.get(story_id)
    _delete(shelf, story.id, index)
    for folder in scratch_folders(home, EXPORTING):
        shutil.rmtree(folder, ignore_errors=True)
    for place in rescue_places(home):
        erase_abandoned_scratch(place)
    # Earlier releases rescued into the user's own folder too.
    for folder in rescue_folders((*rescue_places(home), Path.home())):
        try:
            _delete_rescued(folder, story, index)
        except (GameError, OSError):
            shelf.notices.append(f"{folder} may still hold what was erased; delete it yourself.")
    if not (shelf.folder / story.id).exists():
        ledger = load_ledger(home)
        ledger.note_deletion(story.id)
        ledger.save(home)
    for folder in (home, *waiting_progress(home)) if index != names.TITLE else ():
        with closing(ProgressStore(folder)) as progress:
            for saved in progress.saved_games(GAMES):
                if saved.story == story.id:
                    progress.forget(saved.game, index)


def _delete(shelf: Shelf, story_id: str, index: int | None) -> None:
    if index is None:
        shelf.delete(story_id)
    elif index == names.TITLE:
        shelf.delete_title_voice(story_id)
    else:
        shelf.delete_sentence(story_id, index)


def _delete_rescued(folder: Path, story: Story, index: int | None) -> None:
    """A story that was imported beside its own first half has another id, of the same time."""
    rescued, time = Shelf(folder), names.time_of(story.id)
    copies = [each for each in rescued.stories() if time and names.time_of(each.id) == time]
    for copy in copies:
        if index is None or (copy.title_file if index == names.TITLE else copy.sentence(index)):
            _delete(rescued, copy.id, index)
    if copies and not list(folder.glob("[!.]*")):
        shutil.rmtree(folder)
