import pytest

from tests.stories.making import chirp, same, sentence
from voice_game.stories import writer
from voice_game.stories.retrying_shelf import RetryingShelf


@pytest.fixture
def tonight(shelf):
    """A file stands where the shelf's folder should be, until `mend` removes it."""
    shelf.folder.parent.mkdir()
    shelf.folder.touch()
    return RetryingShelf(shelf)


def mend(shelf):
    shelf.folder.unlink()


def test_a_whole_story_is_held_then_saved(tonight, shelf):
    story_id = tonight.begin("Le château", "fr")
    first = tonight.keep(story_id, sentence(0), chirp(0), chirp(9))
    tonight.keep(story_id, sentence(1, text="A frog."))
    tonight.set_guess(story_id, first, "a castle", True)
    tonight.finish(story_id)
    held = tonight.get("last")
    assert (held.title, held.complete, len(held.sentences)) == ("Le château", True, 2)
    assert same(tonight.cue(story_id, first), chirp(9))
    assert tonight.voice(story_id, held.sentences[1]) is None
    assert not tonight.is_safe(story_id, 0)
    assert str(shelf.folder) in tonight.trouble

    mend(shelf)
    assert same(tonight.voice(story_id, first), chirp(0))  # Any call tries again.
    saved = shelf.get(story_id)
    assert (saved.title, saved.complete, tonight.trouble) == ("Le château", True, None)
    assert [(s.caption, s.text) for s in saved.sentences] == [("a castle", ""), ("", "A frog.")]
    assert same(shelf.cue(story_id, saved.sentences[0]), chirp(9))
    assert tonight.is_safe(story_id, 0)
    assert not tonight.is_safe(story_id, 2)


def test_a_late_caption_finds_its_own_take_only(tonight, shelf):
    story_id = tonight.begin("A", "en")
    old = tonight.keep(story_id, sentence(), chirp(0), chirp(9))
    new = tonight.keep(story_id, old, chirp(1))
    tonight.set_guess(story_id, old, "old", True)
    assert tonight.get(story_id).sentences[0].caption == ""
    mend(shelf)
    tonight.set_guess(story_id, new, "new", True)
    tonight.set_guess(story_id, old, "old", True)
    (saved,) = shelf.get(story_id).sentences
    assert saved.caption == "new"
    assert same(shelf.voice(story_id, saved), chirp(1))
    assert same(shelf.cue(story_id, saved), chirp(9))


def test_on_a_sound_disk_keep_returns_what_the_shelf_has(shelf):
    tonight = RetryingShelf(shelf)
    story_id = tonight.begin("A", "en")
    kept = tonight.keep(story_id, sentence(), chirp())
    assert shelf.get(story_id).sentences == (kept,)
    assert (tonight.is_safe(story_id, 0), tonight.trouble) == (True, None)


def test_a_story_begun_tonight_is_there_before_its_first_sentence(tonight):
    story = tonight.get(tonight.begin("A", "en"))
    assert (story.title, story.sentences) == ("A", ())


def test_a_copy_that_never_lets_go_is_waited_for_once(shelf, monkeypatch):
    tonight = RetryingShelf(shelf)
    story_id = tonight.begin("A", "en")
    monkeypatch.setattr(writer, "LOCK_SECONDS", 0.01)
    with writer.Writer(shelf.folder).turn():
        tonight.keep(story_id, sentence(0), chirp())
        monkeypatch.delattr(writer, "LOCK_SECONDS")  # Waiting again would now fail the test.
        tonight.keep(story_id, sentence(1), chirp())
        assert "Another voice-game" in tonight.trouble
    monkeypatch.undo()
    tonight.flush()
    assert len(shelf.get(story_id).sentences) == 2
