import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

from tests.stories.making import chirp, contents, same, sentence, tell
from voice_game.audio.samples import Clip
from voice_game.errors import GameError
from voice_game.stories import manifest
from voice_game.stories import shelf as shelf_module
from voice_game.stories.shelf import Shelf

SAMPLES = Path(__file__).parent / "samples"


def test_a_sentence_comes_back_exactly_at_the_microphones_rate(shelf):
    story_id = shelf.begin("Le château", "fr", demo=True)
    kept = shelf.keep(story_id, sentence(text="Il était"), chirp(1, rate=44_100), chirp(2))
    tomorrow = Shelf(shelf.folder)
    story = tomorrow.get("last")
    assert (story.id, story.title, story.language) == (story_id, "Le château", "fr")
    assert (story.demo, story.complete, story.sentences) == (True, False, (kept,))
    assert kept.seconds == 0.5
    assert same(tomorrow.voice(story_id, kept), chirp(1, rate=44_100))
    assert same(tomorrow.cue(story_id, kept), chirp(2))
    assert tomorrow.notices == []


def test_the_sample_of_version_1_still_reads():
    shelf = Shelf(SAMPLES / "version-1")
    (story,) = shelf.stories()
    first, second = story.sentences
    assert (story.title, story.complete, shelf.notices) == ("The castle", True, [])
    assert (first.caption, first.caption_state) == ("A big castle.", "corrected")
    assert same(shelf.voice(story.id, first), chirp(0, 0.2))
    assert same(shelf.cue(story.id, first), chirp(1, 0.2))
    assert (second.text, shelf.voice(story.id, second)) == ("A frog came to tea.", None)


@pytest.mark.skipif(sys.platform == "win32", reason="no permission bits")
def test_everything_is_private(shelf):
    tell(shelf)
    assert {path.stat().st_mode & 0o077 for path in (shelf.folder, *shelf.folder.rglob("*"))} == {0}


def test_a_story_with_no_sentence_leaves_nothing(shelf):
    shelf.finish(shelf.begin("Nothing", "en"))
    assert shelf.stories() == []
    assert not shelf.folder.exists()
    with pytest.raises(GameError, match="no story on the shelf yet"):
        shelf.get("last")


def test_an_empty_recording_makes_no_file(shelf):
    empty = Clip(np.zeros(0, np.float32), 48_000)
    assert shelf.keep(shelf.begin("A", "en"), sentence(), empty).file == ""


def test_a_retake_erases_the_old_take_and_its_caption_but_keeps_the_cue(shelf):
    story_id = shelf.begin("A", "en")
    old = shelf.keep(story_id, sentence(), chirp(1), chirp(9))
    shelf.set_guess(story_id, old, "old words", True)
    new = shelf.keep(story_id, shelf.get(story_id).sentences[0], chirp(2))
    shelf.set_guess(story_id, old, "old words", True)
    assert shelf.get(story_id).sentences == (new,)
    assert same(shelf.voice(story_id, new), chirp(2))
    assert same(shelf.cue(story_id, new), chirp(9))
    assert not (shelf.folder / story_id / old.file).exists()
    assert b"old words" not in b"".join(contents(shelf.folder).values())


def test_a_guess_never_replaces_a_correction(shelf):
    story = tell(shelf)
    shelf.set_guess(story.id, story.sentences[0], "a pig cattle", False)
    shelf.set_guess(story.id, story.sentences[1], "a frog", True)
    assert shelf.get(story.id).sentences[0].caption_state == "doubtful"
    shelf.correct(story.id, 0, " A big\ncastle ")
    shelf.set_guess(story.id, story.sentences[0], "a pig cattle", True)
    assert [(s.caption, s.caption_state) for s in shelf.get(story.id).sentences] == [
        ("A big castle", "corrected"),
        ("a frog", "sure"),
        ("", "none"),
    ]


def test_correcting_a_tile_with_no_recording_changes_what_the_narrator_says(shelf):
    shelf.keep(shelf.begin("A", "en"), sentence(text="A frog."))
    shelf.correct("last", 0, "A toad.")
    assert shelf.get("last").sentences == (sentence(text="A toad."),)


def test_bad_corrections_change_nothing(shelf):
    story = tell(shelf)
    with pytest.raises(GameError, match="no sentence 8; choose one of 1, 2, 3"):
        shelf.correct(story.id, 7, "x")
    with pytest.raises(GameError, match="cannot be empty"):
        shelf.retitle(story.id, " ")
    with pytest.raises(GameError, match="at most 200"):
        shelf.retitle(story.id, "x" * 201)
    assert shelf.get(story.id) == story


@pytest.mark.parametrize("story_id", ["", ".", "..", "../mes histoires", "a\0", "x" * 999])
def test_an_id_cannot_lead_elsewhere(shelf, story_id):
    story = tell(shelf)
    with pytest.raises(GameError, match="There is no story"):
        shelf.delete(story_id)
    assert shelf.stories() == [story]


def test_a_file_name_cannot_lead_to_another_story(shelf):
    one, other = tell(shelf), tell(shelf)
    assert shelf.voice(one.id, sentence(file=f"../{other.id}/{other.files[0]}")) is None


def test_a_deleted_sentence_is_in_no_file_and_a_late_caption_does_not_bring_it_back(shelf):
    story = tell(shelf)
    private = story.sentences[1]
    shelf.set_guess(story.id, private, "private talk", True)
    folder = shelf.folder / story.id
    sound = (folder / private.file).read_bytes()
    for left_by_a_crash in (".0a.partial", "01-2-abcd.flac"):
        (folder / left_by_a_crash).write_bytes(sound)
    shelf.delete_sentence(story.id, 1)
    shelf.set_guess(story.id, private, "private talk", True)
    everything = b"".join(contents(shelf.folder).values())
    assert b"private talk" not in everything
    assert sound not in everything
    assert shelf.get(story.id) == story.without(1)


def test_a_story_goes_with_its_last_sentence(shelf):
    shelf.delete_sentence(tell(shelf, count=1).id, 0)
    assert contents(shelf.folder) == {}


def test_a_story_deleted_during_the_game_stays_deleted(shelf):
    story = tell(shelf)
    Shelf(shelf.folder).delete(story.id)
    shelf.set_guess(story.id, story.sentences[0], "late", True)
    shelf.finish(story.id)
    assert contents(shelf.folder) == {}
    told_since = shelf.keep(story.id, sentence(3), chirp(3))
    assert shelf.get(story.id).sentences == (told_since,)


def test_a_story_is_carried_on_tomorrow_even_if_it_had_no_sentence(shelf):
    story_id = shelf.begin("Le château", "fr")
    for index, title in enumerate(["Le château", "Another title"]):
        tomorrow = Shelf(shelf.folder)
        tomorrow.keep(tomorrow.begin(title, "fr", story_id=story_id), sentence(index), chirp())
    story = shelf.get(story_id)
    assert (story.title, len(story.sentences)) == ("Le château", 2)


def test_order_survives_the_clock_being_set_back(shelf):
    years = [2026, 2099, 1971, 2026, 2026]
    ids = [tell(Shelf(shelf.folder, lambda y=y: datetime(y, 6, 1)), count=1).id for y in years]
    assert [story.id for story in shelf.stories()] == ids[::-1]
    assert [int(story.created[:4]) for story in shelf.stories()] == years[::-1]


def test_starting_a_game_reads_one_story(shelf, monkeypatch):
    newest = [tell(shelf, count=1) for _ in range(4)][-1]
    opened, read = [], manifest.read
    monkeypatch.setattr(manifest, "read", lambda *given: opened.append(given[1]) or read(*given))
    tonight = Shelf(shelf.folder)
    tonight.begin("A", "en")
    next(tonight.newest_first())
    assert opened == [newest.id]


def test_listing_loads_no_sound_library():
    code = "import sys, voice_game.stories.shelf; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=SAMPLES.parents[2]).returncode == 0


def test_renamed_folders_are_listed_last_and_other_things_ignored(shelf):
    old, new = tell(shelf), tell(shelf)
    (shelf.folder / new.id).rename(shelf.folder / "For Granny")
    (shelf.folder / "Thumbs.db").write_bytes(b"x")
    (shelf.folder / "New folder").mkdir()
    assert shelf.stories() == [old, replace(new, id="For Granny")]
    assert shelf.notices == []


def test_a_story_from_a_newer_version_is_left_untouched(shelf):
    old, newer = tell(shelf), tell(shelf)
    (shelf.folder / newer.id / "story.json").write_text(json.dumps({"version": 2, "pages": []}))
    before = contents(shelf.folder)
    assert shelf.stories() == [old]
    assert "newer voice-game" in shelf.notices[0]
    for change in (
        lambda: shelf.keep(newer.id, sentence(), chirp()),
        lambda: shelf.retitle(newer.id, "x"),
        lambda: shelf.delete(newer.id),
    ):
        with pytest.raises(GameError, match="newer voice-game"):
            change()
    assert contents(shelf.folder) == before


DAMAGE = {
    "empty": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "zeros": lambda data: bytes(len(data)),
    "not text": lambda data: data.replace(b"castle", b"\xff\xfe"),
    "wrong type": lambda data: data.replace(b'"index": 1', b'"index": "one"'),
    "a list": lambda data: b"[" * 100_000,
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_manifest_loses_nothing(shelf, damage):
    other, story = tell(shelf), tell(shelf)
    path = shelf.folder / story.id / "story.json"
    path.write_bytes(damage(path.read_bytes()))
    assert shelf.stories() == shelf.stories() == [story, other]
    assert len(shelf.notices) == 1
    shelf.retitle(story.id, story.title)
    assert manifest.decode(path.read_bytes(), story.id) == story


def test_with_both_manifests_gone_the_recordings_still_play_in_order(shelf):
    story = tell(shelf, count=12)
    for name in (manifest.NAME, manifest.SPARE):
        (shelf.folder / story.id / name).unlink()
    shelf.keep(story.id, sentence(12), chirp(12))
    sentences = shelf.get("last").sentences
    assert [same(shelf.voice(story.id, s), chirp(n)) for n, s in enumerate(sentences)] == [
        True
    ] * 13


def test_damaged_sound_files_give_what_they_can(shelf):
    story = tell(shelf, count=4)
    cut = shelf.keep(story.id, sentence(0), chirp(0, 3))
    paths = [shelf.folder / story.id / file for file in shelf.get(story.id).files]
    paths[0].write_bytes(paths[0].read_bytes()[: paths[0].stat().st_size // 2])
    paths[1].write_bytes(bytes(5000))
    paths[2].unlink()
    salvaged = shelf.voice(story.id, cut)
    assert 1.2 < salvaged.seconds < 1.8
    assert np.array_equal(salvaged.samples[:48_000], chirp(0, 3).samples[:48_000])
    assert [shelf.voice(story.id, each) for each in story.sentences[1:3]] == [None, None]
    assert same(shelf.voice(story.id, story.sentences[3]), chirp(3))
    assert len(shelf.notices) == len(shelf.losses) == 3


def test_threads_lose_none_of_each_others_changes(shelf):
    story_id = shelf.begin("A", "en")

    def speak(index):
        kept = shelf.keep(story_id, sentence(index), chirp(index, 0.05))
        shelf.set_guess(story_id, kept, str(index), True)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(speak, range(24)))
    assert [each.caption for each in shelf.get(story_id).sentences] == list(map(str, range(24)))


def test_nearly_full_asks_the_disk_even_before_the_shelf_exists(shelf, tmp_path, monkeypatch):
    free = shutil.disk_usage(tmp_path).free
    monkeypatch.setattr(shelf_module, "NEARLY_FULL_BYTES", free * 2)
    assert shelf.nearly_full()
    monkeypatch.setattr(shelf_module, "NEARLY_FULL_BYTES", free // 2)
    assert not shelf.nearly_full()


def test_the_words_of_an_emptied_sentence_wait_until_it_is_written_again_or_deleted(shelf):
    story_id = tell(shelf).id
    shelf.keep(story_id, sentence(3, text="A typed tiger."))
    for _ in range(2):
        shelf.correct(story_id, 3, " ")
    emptied = shelf.get(story_id).sentence(3)
    assert (emptied.text, emptied.emptied_text) == ("", "A typed tiger.")
    shelf.correct(story_id, 3, "A lion.")
    assert not any(b"tiger" in data for data in contents(shelf.folder).values())
