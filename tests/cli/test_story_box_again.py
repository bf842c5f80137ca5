"""Exporting to a folder that already holds stories."""

import shutil

import av
import pytest
from PIL import Image

from tests.harness.quick_engines import quickened
from tests.stories.making import chirp, contents, sentence, tell
from voice_game.app import exporting, page
from voice_game.app.household import household_for
from voice_game.cli import main
from voice_game.family.settings import change_setting
from voice_game.sharing import sound_file
from voice_game.sharing.export import FOLDER, ExportOrder
from voice_game.stories.shelf import Shelf


@pytest.fixture
def shelf(home):
    return Shelf(home / "stories")


@pytest.fixture
def run(home, capsys, monkeypatch):
    def household(**_):
        return quickened(household_for(), None, brief=True)

    monkeypatch.setattr(main, "start_log", lambda: None)
    monkeypatch.setattr(exporting, "household_for", household)
    monkeypatch.setattr(sound_file, "title_scene", lambda _: Image.new("RGB", (16, 16)))
    change_setting(home, "music", "no")
    return lambda *arguments: (main.main(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture
def card(tmp_path):
    return tmp_path / "card"


def seconds(path):
    with av.open(path) as sound:
        return sound.duration / av.time_base


def own_sound(home, *_):
    (home / "tiles").mkdir()
    (home / "tiles" / "tiles.ini").write_text("[castle]\nsound = a.flac")
    shutil.copy(next(home.glob("stories/*/*.flac")), home / "tiles" / "a.flac")


CHANGES = {
    "a deleted sentence": lambda _, shelf, story: shelf.delete_sentence(story.id, 1),
    "another sentence": lambda _, shelf, story: shelf.keep(story.id, sentence(2), chirp(5)),
    "a retake": lambda _, shelf, story: shelf.keep(story.id, sentence(0), chirp(9)),
    "a recorded title": lambda _, shelf, story: shelf.keep_title(story.id, chirp()),
    "a corrected title": lambda _, shelf, story: shelf.retitle(story.id, "The fort"),
    "a silenced child": lambda home, *_: change_setting(home, "play_voice_back", "no", "Bear"),
    "a name's sound": lambda home, *_: change_setting(home, "said_as", "Bare", "Bear"),
    "the speed": lambda home, *_: change_setting(home, "speed", "0.8"),
    "the tile's sound": own_sound,
}


@pytest.mark.full
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_whatever_changes_the_read_back_is_noticed_once(home, shelf, run, card, change):
    story = tell(shelf, count=2)
    run("export", "all", "--out", f"{card}/")
    (before,) = (path.read_bytes() for path in card.glob("*.mp3"))
    change(home, shelf, story)
    assert "brought up to date: 1" in run("export", "all", "--out", card)[1]
    (after,) = card.glob("001-*.mp3")
    assert (after.read_bytes() != before, len(contents(card))) == (True, 2)
    assert "already there: 1" in run("export", "all", "--out", card)[1]


def test_stories_that_were_not_asked_for_follow_the_shelf_too(shelf, run, card):
    cut, deleted, elsewhere, narrated = (tell(shelf, title, 2) for title in "ABCD")
    run("export", "all", "--out", f"{card}/")
    run("export", narrated.id, "--narrator", "--out", card)
    (card / "001-A.mp3").rename(named := card / "favourite.mp3")
    long, before = seconds(named), contents(card)
    run("delete", cut.id, "--sentence", 1, "--yes")
    run("delete", deleted.id, "--yes")
    shutil.rmtree(shelf.folder / elsewhere.id)
    tell(shelf, "E", 1)
    assert run("export", "last", "--out", card)[0] == 0
    assert seconds(named) < long - 0.5
    assert sorted(path.stem for path in card.glob("*.mp3")) == [
        "003-C", "004-D", "005-E", "favourite",
    ]  # fmt: skip
    assert all(contents(card)[name] == before[name] for name in ("003-C.mp3", "004-D.mp3"))


def test_an_incomplete_file_is_mended_and_a_whole_one_outlasts_its_recording(shelf, run, card):
    story, track = tell(shelf, "A", 1), card / "001-A.mp3"
    recording = shelf.folder / story.id / story.files[0]
    away = recording.rename(card.with_name("away"))
    assert run("export", "all", "--out", f"{card}/")[0] == 1
    away.rename(recording)
    assert "brought up to date: 1" in run("export", "all", "--out", card)[1]
    whole = track.read_bytes()
    track.write_bytes(whole[: len(whole) * 9 // 10])
    (card / "001-A.png").write_bytes(b"our own drawing")
    assert "brought up to date: 1" in run("export", "all", "--out", card)[1]
    recording.unlink()
    assert run("export", "all", "--out", card)[0] == 1
    assert contents(card) == {"001-A.mp3": whole, "001-A.png": b"our own drawing"}


def test_the_pages_zips_give_a_story_one_number_for_good(shelf, run, tmp_path):
    def names_for(which):
        shutil.rmtree(out := tmp_path / "zip", ignore_errors=True)
        page._export(shelf, ExportOrder(which, FOLDER), out, lambda _: None)
        return sorted(path.stem for path in out.glob("*.mp3"))

    first, second = tell(shelf, "A", 1), tell(shelf, "B", 1)
    assert names_for(second.id) == ["002-B"]
    run("delete", second.id, "--yes")
    tell(shelf, "C", 1)
    assert names_for("week") == ["001-A", "003-C"]
    run("delete", first.id, "--yes")
    assert names_for("all") == ["003-C"]
