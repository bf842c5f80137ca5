"""At the end of an evening, another place for a story that the shelf would not take."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from voice_game import folders
from voice_game.durable import make_private_folder
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story

_PREFIX = "voice-game-rescued-"


def rescue_places(home: Path) -> Iterator[Path]:
    """Yields the best place first.

    There are others because the whole home often fails with the shelf.
    """
    yield from (home, folders.cache())
    with logged("There is no temporary folder", OSError):
        yield Path(tempfile.gettempdir())


def rescue_folders(places: Iterable[Path]) -> list[Path]:
    found = (folder for place in places for folder in sorted(place.glob(f"{_PREFIX}*")))
    return [folder for folder in found if not folder.is_symlink() and os.access(folder, os.R_OK)]


def discard_if_rescued(home: Path, imported: Path) -> None:
    """Once its story is on the shelf, it is only one more copy to be forgotten about."""
    if imported.resolve() in map(Path.resolve, rescue_folders(rescue_places(home))):
        shutil.rmtree(imported, ignore_errors=True)


def rescue(shelf: RetryingShelf, places: Iterable[Path]) -> Path | None:
    """The private folder that now holds them, or None if there was no need.

    Raises if no place will do.
    """
    if not (stories := shelf.unsaved()):
        return None
    for place in places:
        with logged("A story was not rescued", GameError, OSError):
            make_private_folder(place)
            folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=place))
            try:
                for story in stories:
                    _copy(shelf, story, Shelf(folder))
            except GameError:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            return folder
    raise GameError(Message("stories.lost", trouble=shelf.trouble))


def _copy(source: RetryingShelf, story: Story, target: Shelf) -> None:
    title = story.title_before_guess or story.title
    target.begin(
        title, story.language, story.demo, story.id, world=story.world, follows=story.follows
    )
    for before in dict.fromkeys(line.before for line in story.narration):
        lines = tuple(line for line in story.narration if line.before == before)
        target.narrate(story.id, before, lines)
    for sentence in story.sentences:
        voice, cue = source.voice(story.id, sentence), source.cue(story.id, sentence)
        target.keep(story.id, replace(sentence, file="", cue_file=""), voice, cue)
    if story.title_is_guess:
        target.retitle(story.id, story.title, guessed=True)
    if voice := source.title_voice(story):
        target.keep_title(story.id, voice, story.title_teller)
    if story.complete:
        target.finish(story.id)
