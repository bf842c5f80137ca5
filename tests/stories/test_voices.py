"""Today's `play_voice_back` holds for every story, whenever it was told."""

from dataclasses import replace

import pytest

from tests.harness.released import WHOLE_STORY, move_in
from tests.stories.making import chirp, sentence
from voice_game.audio.samples import Clip
from voice_game.family.children import remove_child, rename_child
from voice_game.family.settings import change_setting
from voice_game.stories.readback import positions, script
from voice_game.stories.shelf import Shelf


@pytest.fixture
def shelf(home):
    return Shelf(move_in(home) / "stories")


def heard(shelf, story_id=WHOLE_STORY):
    story = shelf.get(story_id)
    names = ["title", *(each.teller_name for each in story.sentences), "ending"]
    scripts = (script(shelf, story, position, narrated=False) for position in positions(story))
    voiced = (any(isinstance(part, Clip) for part in parts) for parts in scripts)
    return {name for name, has_voice in zip(names, voiced, strict=True) if has_voice}


def test_no_silences_earlier_recordings_and_yes_brings_them_back(home, shelf):
    change_setting(home, "play_voice_back", "no", "Léa")
    assert heard(shelf) == {"Tom"}
    change_setting(home, "play_voice_back", "yes", "Léa")
    assert heard(shelf) == {"title", "Léa", "Tom"}


def test_yes_brings_back_what_was_told_while_it_was_no(home, shelf):
    story_id = shelf.begin("A", "en")
    shelf.keep(story_id, replace(sentence(play_voice=False), teller_name="Tom"), chirp())
    shelf.keep_title(story_id, chirp(), "Tom")
    assert heard(shelf, story_id) == {"title", "Tom"}


def test_a_title_follows_the_child_who_said_it(home, shelf):
    shelf.keep_title(WHOLE_STORY, chirp(), "Tom")
    change_setting(home, "play_voice_back", "no", "Léa")
    assert heard(shelf) == {"title", "Tom"}


def test_a_child_is_known_by_their_animal_under_a_name_that_was_changed_by_hand(home, shelf):
    (home / "settings.ini").write_text("[child Lou]\nanimal = rabbit\nplay_voice_back = no\n")
    assert heard(shelf) == {"Tom"}


@pytest.mark.parametrize("removed", [False, True])
def test_a_no_outlasts_a_new_name_and_a_removal(home, shelf, removed):
    rename_child(home, "Léa", "Lou")
    for key, value in (("animal", "fox"), ("play_voice_back", "no")):
        change_setting(home, key, value, "Lou")
    (home / "memory.json").unlink()
    if removed:
        remove_child(home, "Lou")
    assert heard(shelf) == {"Tom"}
