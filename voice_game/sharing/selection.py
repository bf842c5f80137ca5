"""Which stories an export is of."""

from contextlib import suppress
from datetime import datetime, timedelta

from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.stories import names
from voice_game.stories.shelf import NoSuchStoryError, Shelf
from voice_game.stories.story import Story
from voice_game.stories.tellers import told_by

SEVERAL = ("week", "all")
_WEEK = timedelta(days=7)
_TIME_ZONES = timedelta(days=2)  # An id holds a local time, and the family may have travelled.


def selected(shelf: Shelf, which: str, now: datetime, child: str = "") -> list[Story]:
    """Returns at least one story, oldest first. `which` is an id, "last", "week" or "all"."""
    nothing = GameError(Message("sharing.no_story"))
    if which == "week":
        since = now - _WEEK
        recent = shelf.newest_first(since - _TIME_ZONES)
        found = [story for story in recent if not story.demo and _told_at(story) >= since]
        nothing = GameError(Message("sharing.none_this_week"))
    elif which == "all":
        found = shelf.stories()
    else:
        try:
            found = [shelf.get(which)]
        except NoSuchStoryError as error:
            found, nothing = [], error
    if child and found:
        found = told_by(shelf.folder.parent, child, found)
        nothing = GameError(Message("sharing.none_by_child", name=child))
    if not found:
        raise (
            GameError(Message("sharing.nothing_saved", loss=shelf.losses[0]))
            if shelf.losses
            else nothing
        )
    return found[::-1]


def _told_at(story: Story) -> datetime:
    """Returns when the story was told, in this computer's local time."""
    with suppress(ValueError, OverflowError, OSError):  # A rebuilt or imported one may have none.
        return datetime.fromisoformat(story.created).astimezone().replace(tzinfo=None)
    return names.time_of(story.id) or datetime.min
