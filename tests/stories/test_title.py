import os
import shutil
from dataclasses import replace

import pytest

from tests.stories.making import chirp, contents, same, sentence, tell
from voice_game.errors import GameError
from voice_game.sharing.archive import export_archive, import_archive
from voice_game.stories.rescue import rescue
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story


@pytest.fixture
def story(shelf):
    story_id = tell(shelf).id
    shelf.keep_title(story_id, chirp(20))
    return shelf.get(story_id)


def traces_of(file, shelf):
    found = contents(shelf.folder).items()
    return [name for name, data in found if file in name or file.encode() in data]


def test_a_title_is_private_and_travels_in_a_zip(shelf, story, tmp_path):
    if os.name == "posix":
        assert (shelf.folder / story.id / story.title_file).stat().st_mode & 0o077 == 0
    export_archive(shelf, [story], tmp_path / "all.zip")
    other = Shelf(tmp_path / "other")
    import_archive(other, tmp_path / "all.zip")
    assert other.get("last") == story
    assert same(other.title_voice(story), chirp(20))


@pytest.mark.parametrize(
    "erase",
    [
        lambda shelf, story_id: shelf.keep_title(story_id, chirp(21)),
        Shelf.delete_title_voice,
        Shelf.delete,
    ],
)
def test_an_erased_title_leaves_no_trace_in_a_conflict_copy(shelf, story, erase):
    shutil.copytree(shelf.folder / story.id, shelf.folder / f"{story.id} (conflicted copy)")
    erase(shelf, story.id)
    assert traces_of(story.title_file, shelf) == []


def test_titles_and_sentences_are_erased_apart(shelf, story):
    shelf.delete_sentence(story.id, 0)
    shelf.keep(story.id, sentence(1), chirp(5))
    assert same(shelf.title_voice(shelf.get(story.id)), chirp(20))
    shelf.delete_title_voice(story.id)
    assert same(shelf.voice(story.id, shelf.get(story.id).sentence(1)), chirp(5))
    with pytest.raises(GameError, match="no recorded title"):
        shelf.delete_title_voice(story.id)


def test_the_writing_and_the_playing_of_a_title_are_changed_apart(shelf, story):
    shelf.retitle(story.id, "Another")
    assert shelf.get(story.id).title_plays
    for plays in (False, True):
        shelf.set_title_plays(story.id, plays)
        shelf.retitle(story.id, "A third")
        assert shelf.get(story.id).title_plays == plays
    assert same(shelf.title_voice(shelf.get(story.id)), chirp(20))


def test_a_guess_goes_with_its_recording_and_a_correction_stays(shelf, story):
    shelf.retitle(story.id, "Private talk", guessed=True)
    shutil.copytree(shelf.folder / story.id, shelf.folder / f"{story.id} (conflicted copy)")
    assert shelf.get(story.id).title_is_guess
    shelf.delete_title_voice(story.id)
    assert (shelf.get(story.id).title, traces_of("Private talk", shelf)) == ("The castle", [])
    shelf.keep_title(story.id, chirp(21))
    shelf.retitle(story.id, "Pig cattle", guessed=True)
    shelf.retitle(story.id, "Big castle")
    shelf.delete_title_voice(story.id)
    assert (shelf.get(story.id).title, shelf.get(story.id).title_is_guess) == ("Big castle", False)


@pytest.mark.parametrize(
    ("tile_name", "title", "plays", "guess"),
    [
        ("the castle", "Let it know", True, True),
        ("the castle", "The dragon story", True, True),
        ("the castle", "The castle story, chapter 2", True, False),
        ("l’île", "L’histoire de l’île", True, False),
        ("the castle", "Corrected, and so silenced", False, False),
    ],
)
def test_an_earlier_releases_title_is_known_for_a_guess(shelf, tile_name, title, plays, guess):
    told = (replace(sentence(), tile_name=tile_name),)
    file = "title-1-abcd.flac"
    old = Story("20260101-190000-abcd", title, "en", "", sentences=told, title_file=file)
    shelf.add(replace(old, title_plays=plays), {file: b"sound"})
    assert shelf.get(old.id).title_is_guess == guess
    shelf.set_title_plays(old.id, not plays)
    assert shelf.get(old.id).title_is_guess == guess
    shelf.delete_title_voice(old.id)
    assert (shelf.get(old.id).title == title) != guess


def test_a_title_is_recovered_without_any_manifest(shelf, story):
    for manifest in (shelf.folder / story.id).glob("*.json"):
        manifest.write_text("{")
    recovered = shelf.get(story.id)
    assert (recovered.title_file, len(recovered.sentences)) == (story.title_file, 3)


def test_a_title_waits_for_its_first_sentence(shelf):
    tonight = RetryingShelf(shelf)
    story_id = tonight.begin("A", "en")
    tonight.keep_title(story_id, chirp(20))
    held = tonight.get(story_id)
    assert (tonight.trouble, tonight.unsaved()) == (None, [])
    tonight.keep(story_id, sentence(), chirp())
    assert same(shelf.title_voice(shelf.get(story_id)), chirp(20))
    assert same(tonight.title_voice(held), chirp(20))


def test_a_title_that_the_disk_refuses_is_rescued_with_its_world(shelf, tmp_path):
    shelf.folder.parent.mkdir()
    shelf.folder.touch()
    tonight = RetryingShelf(shelf)
    story_id = tonight.begin("A", "en", world="sea", follows="earlier")
    tonight.keep(story_id, sentence(), chirp())
    tonight.keep_title(story_id, chirp(20), "Bear")
    rescued = Shelf(rescue(tonight, [tmp_path]))
    story = rescued.get(story_id)
    assert (story.world, story.follows, story.title_teller) == ("sea", "earlier", "Bear")
    assert same(rescued.title_voice(story), chirp(20))
