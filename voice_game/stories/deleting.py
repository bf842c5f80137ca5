"""Deleting for an adult: the story or sentence, and whatever else still holds a part of it."""

from contextlib import closing
from pathlib import Path

from voice_game.family.progress import ProgressStore
from voice_game.games.catalogue import GAMES
from voice_game.stories.shelf import Shelf


def delete_for_good(home: Path, shelf: Shelf, story_id: str, index: int | None = None) -> None:
    """The speech cache never holds a caption or a title, so only a saved game is left to clear."""
    story_id = shelf.get(story_id).id
    if index is None:
        shelf.delete(story_id)
    else:
        shelf.delete_sentence(story_id, index)
    with closing(ProgressStore(home)) as progress:
        for saved in progress.saved_games(GAMES):
            if saved.story == story_id:
                progress.forget(saved.game, index)
