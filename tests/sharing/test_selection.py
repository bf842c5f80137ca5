from datetime import datetime, timedelta

import pytest

from tests.stories.making import sentence
from voice_game.errors import GameError
from voice_game.sharing.selection import selected
from voice_game.stories.shelf import Shelf

NOW = datetime(2026, 6, 14, 20)


def shelve(shelf, title, days_ago, demo=False):
    then = Shelf(shelf.folder, lambda: NOW - timedelta(days=days_ago))
    story_id = then.begin(title, "en", demo)
    then.keep(story_id, sentence(text="Once"))
    return shelf.folder / story_id


def titles(shelf, which):
    return [story.title for story in selected(shelf, which, NOW)]


def test_a_week_is_seven_days_without_demos_and_oldest_first(shelf):
    for title, days_ago in (("old", 7.1), ("first", 6.9), ("demo", 2), ("tonight", 0)):
        shelve(shelf, title, days_ago, demo=title == "demo")
    assert titles(shelf, "week") == ["first", "tonight"]
    assert titles(shelf, "all") == ["old", "first", "demo", "tonight"]


def test_an_old_damaged_story_does_not_spoil_the_week(shelf):
    for path in shelve(shelf, "old", 30).iterdir():
        path.write_bytes(b"")
    shelve(shelf, "tonight", 0)
    assert (titles(shelf, "week"), shelf.losses) == (["tonight"], [])


def test_an_empty_week_is_named(shelf):
    shelve(shelf, "demo", 1, demo=True)
    with pytest.raises(GameError, match="No story was told in the last seven days, demos aside"):
        selected(shelf, "week", NOW)
