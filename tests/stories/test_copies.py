"""What is erased is erased everywhere, or what remains is named."""

import os
import shutil

import pytest

from tests.stories.making import chirp, contents, same, sentence, tell
from voice_game.stories import manifest
from voice_game.stories.shelf import Shelf

SUFFIXES = {
    "Dropbox": " (Zoé's conflicted copy 2026-06-01)",
    "Dropbox in French": " (Copie en conflit de Zoé 2026-06-01)",
    "Syncthing": ".sync-conflict-20260601-193000-ABCDEF7",
    "iCloud": " 2",
    "OneDrive": "-DESKTOP-4F2A",
    "Nextcloud": " (conflicted copy 2026-06-01 193000)",
    "older Nextcloud": "_conflict-20260601-193000",
}
ERASINGS = {
    "sentence": lambda shelf, story: shelf.delete_sentence(story.id, 1),
    "story": lambda shelf, story: shelf.delete(story.id),
    "retake": lambda shelf, story: shelf.keep(story.id, story.sentences[1], chirp(9)),
}


@pytest.fixture
def story(shelf):
    told = tell(shelf)
    shelf.correct(told.id, 1, "private talk")
    return shelf.get(told.id)


@pytest.fixture
def traces(shelf, story):
    """The files that hold the words or the voice of the story's second sentence."""
    voice = (shelf.folder / story.id / story.files[1]).read_bytes()
    return lambda: [
        name
        for name, data in contents(shelf.folder).items()
        if b"private talk" in data or voice in data
    ]


def sync_conflict(folder, suffix):
    for path in list(folder.iterdir()):
        shutil.copy(path, path.with_stem(path.stem + suffix))
    return shutil.copytree(folder, f"{folder}{suffix}")


@pytest.mark.parametrize("erasing", ERASINGS)
@pytest.mark.parametrize("suffix", SUFFIXES.values(), ids=SUFFIXES)
def test_conflict_copies_lose_what_is_erased_and_nothing_else(
    shelf, story, traces, suffix, erasing
):
    sync_conflict(shelf.folder / story.id, suffix)
    assert len(traces()) == 12
    ERASINGS[erasing](shelf, story)
    assert (traces(), shelf.notices) == ([], [])
    if erasing == "story":
        assert contents(shelf.folder) == {}
    else:
        copy = shelf.get(story.id + suffix)
        assert copy.sentences == story.without(1).sentences
        assert same(shelf.voice(copy.id, copy.sentences[1]), chirp(2))


def test_a_copy_with_a_sentence_of_its_own_keeps_it_and_is_named(shelf, story, traces):
    copy = shutil.copytree(shelf.folder / story.id, shelf.folder / f"{story.id} 2")
    only_there = shelf.keep(copy.name, sentence(7), chirp(7))
    shelf.delete(story.id)
    assert (traces(), shelf.get(copy.name).sentences) == ([], (only_there,))
    assert [str(copy) in notice for notice in shelf.notices] == [True]


@pytest.mark.parametrize("erasing", ERASINGS)
@pytest.mark.parametrize("place", ["{} for Granny", ".stversions/{}", "../mes histoires 2/{}"])
def test_a_copy_that_may_be_wanted_is_named_and_left(shelf, story, place, erasing):
    copy = shutil.copytree(shelf.folder / story.id, shelf.folder / place.format(story.id)).resolve()
    before = contents(copy)
    ERASINGS[erasing](shelf, story)
    assert contents(copy) == before
    assert [str(copy) in notice for notice in shelf.notices] == [True]


def test_deleting_a_copy_leaves_the_original(shelf, story):
    shutil.copytree(shelf.folder / story.id, shelf.folder / f"{story.id} 2")
    shelf.delete(f"{story.id} 2")
    assert shelf.stories() == [story]
    assert same(shelf.voice(story.id, story.sentences[1]), chirp(1))


@pytest.mark.parametrize("name", ["story 2.json", ".story 2.json.icloud"])
def test_a_copy_of_the_text_that_cannot_be_read_is_named(shelf, story, name):
    (shelf.folder / story.id / name).write_text('{"caption": "private ta')
    shelf.delete_sentence(story.id, 1)
    assert [name in notice for notice in shelf.notices] == [True]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("erasing", ERASINGS)
@pytest.mark.full
def test_killed_at_any_step_it_is_still_listed_or_gone_from_every_file(
    shelf, story, traces, tmp_path, erasing
):
    sync_conflict(shelf.folder / story.id, " 2")
    whole, outcomes, status, step = shutil.copytree(shelf.folder, tmp_path / "whole"), set(), 9, 0
    while status:
        shutil.rmtree(shelf.folder)
        shutil.copytree(whole, shelf.folder)
        if not (pid := os.fork()):
            try:
                die_at(step)
                ERASINGS[erasing](shelf, story)
                os._exit(0)
            finally:
                os._exit(1)
        status, step = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), step + 1
        assert status in (0, 9)
        listed = story in Shelf(shelf.folder).stories()
        assert listed or traces() == []
        outcomes.add((listed, status))
    assert {(True, 9), (False, 9), (False, 0)} == outcomes


def die_at(step):
    countdown = iter(range(step))

    def dying(call):
        return lambda *a, **k: os._exit(9) if next(countdown, None) is None else call(*a, **k)

    for name in ("unlink", "replace", "rename", "fsync"):
        setattr(os, name, dying(getattr(os, name)))


def test_listing_leaves_a_story_that_is_just_arriving(shelf, story, monkeypatch):
    write = manifest.write
    monkeypatch.setattr(manifest, "write", lambda *a: (write(*a), Shelf(shelf.folder).stories()))
    arrived = shelf.begin("New", "en")
    kept = shelf.keep(arrived, sentence(), chirp())
    assert same(shelf.voice(arrived, kept), chirp())
