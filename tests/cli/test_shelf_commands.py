"""What the shelf's commands tell an adult when something is missing or remains."""

import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import av
import pytest
from bs4 import BeautifulSoup

from tests.harness.quick_engines import quickened
from tests.stories.making import chirp, same, tell
from voice_game.app import exporting
from voice_game.app.household import household_for
from voice_game.cli import main
from voice_game.sharing.archive import import_archive
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence


@pytest.fixture
def shelf(home):
    return Shelf(home / "stories")


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(main, "start_log", lambda: None)
    household = quickened(household_for(), None, brief=True)
    household = replace(household, settings=replace(household.settings, music=False))
    monkeypatch.setattr(exporting, "household_for", lambda **_: household)
    return lambda *arguments: (main.main(list(map(str, arguments))), *capsys.readouterr())


def evict(*paths):
    for path in paths:
        path.with_name(f".{path.name}.icloud").write_bytes(b"bplist00")
        shutil.rmtree(path) if path.is_dir() else path.unlink()


LOST_STORIES = {
    "placeholders": (lambda folder: evict(*folder.iterdir()), "only in iCloud"),
    "one placeholder": (evict, "only in iCloud"),
    "empty files": (lambda f: [p.write_bytes(b"") for p in f.iterdir()], "damaged"),
    "no text": (lambda folder: evict(*folder.glob("*.json")), "only in iCloud"),
    "newer": (lambda folder: (folder / "story.json").write_text('{"version": 2}'), "newer"),
}
LOST_RECORDINGS = {
    "missing": Path.unlink,
    "placeholder": evict,
    "empty": lambda path: path.write_bytes(b""),
    "noise": lambda path: path.write_bytes(b"noise" * 99),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-999]),
}


@pytest.mark.parametrize(("damage", "cause"), LOST_STORIES.values(), ids=LOST_STORIES)
def test_a_backup_names_the_story_it_lacks_and_holds_the_rest(shelf, run, tmp_path, damage, cause):
    lost, whole = tell(shelf), tell(shelf)
    damage(shelf.folder / lost.id)
    status, out, err = run("export", "all", "--out", tmp_path / "all.zip")
    assert (status, out) == (1, "")
    assert lost.id in err
    assert cause in err
    assert "all.zip is incomplete" in err.splitlines()[-1]
    import_archive(other := Shelf(tmp_path / "other"), tmp_path / "all.zip")
    assert same(other.voice(whole.id, other.get(whole.id).sentences[2]), chirp(2))


@pytest.mark.parametrize("suffix", ["zip", "wav", "mp3", "html"])
@pytest.mark.parametrize("damage", LOST_RECORDINGS.values(), ids=LOST_RECORDINGS)
def test_every_format_names_a_lost_recording(shelf, run, tmp_path, damage, suffix):
    story, saved = tell(shelf, count=2), tmp_path / f"a.{suffix}"
    damage(shelf.folder / story.id / story.files[0])
    status, out, err = run("export", story.id, "--out", saved)
    assert (status, out, story.files[0] in err, story.files[1] in err) == (1, "", True, False)
    assert saved.stat().st_size > 2_000
    if suffix == "zip":
        with zipfile.ZipFile(saved) as archive:
            assert all(each.file_size for each in archive.infolist())


@pytest.mark.parametrize("which", ["all", "last"])
def test_a_shelf_that_is_all_in_icloud_is_not_called_empty(shelf, run, tmp_path, which):
    evict(*(shelf.folder / tell(shelf).id).iterdir())
    status, _, err = run("export", which, "--out", tmp_path / "a.zip")
    assert (status, (tmp_path / "a.zip").exists()) == (1, False)
    assert "only in iCloud" in err.splitlines()[-1]


def test_a_story_that_its_spare_restores_is_saved_whole(shelf, run, tmp_path):
    (shelf.folder / tell(shelf).id / "story.json").write_bytes(b"")
    (shelf.folder / "Thumbs.db").write_bytes(b"x")
    backup = tmp_path / "a.zip"
    assert run("export", "all", "--out", backup)[:2] == (0, f"Saved {backup}\n")


@pytest.mark.parametrize("end", ["\n", "\r", "\u2028", "\x85", "\x0b"])
def test_no_imported_field_forges_a_row(shelf, run, tmp_path, end):
    forged = f"A{end}20260101-000000-abcd  Forged"
    fields = ("tile", "tile_name", "teller", "teller_name", "text", "caption")
    story = dict.fromkeys(("id", "title", "language", "created"), forged)
    story |= {"version": 1, "sentences": [{"index": 0, **dict.fromkeys(fields, forged)}]}
    (tmp_path / "story.json").write_text(json.dumps(story))
    assert run("import", tmp_path)[0] == 0
    assert len(run("stories")[1].splitlines()) == 1
    assert len(run("stories", "last")[1].splitlines()) == 3  # Title, sentence and credits.
    assert len(run("delete", "last", "--yes")[1].splitlines()) == 1


def test_a_recorded_title_is_deleted_alone(shelf, run):
    story = tell(shelf)
    shelf.keep_title(story.id, chirp())
    assert run("delete", "last", "--title", "--yes")[0] == 0
    assert shelf.get(story.id) == story
    assert not list(shelf.folder.glob("*/title*"))


def test_deleting_names_a_copy_that_remains(shelf, run):
    story = tell(shelf)
    copy = shutil.copytree(shelf.folder / story.id, shelf.folder / f"{story.id} for Granny")
    status, out, err = run("delete", story.id, "--yes")
    assert (status, out) == (0, "Deleted “The castle”.\n")
    assert f"{copy} may still hold" in err


def test_a_slash_or_a_folder_that_exists_is_a_story_box(shelf, run, tmp_path):
    box = tmp_path / "box.v2"
    assert "last seven days" in run("export", "week", "--out", f"{box}/")[2]
    tell(shelf, count=1)
    assert "or in / for a story box" in run("export", "week", "--out", box)[2]
    assert not box.exists()
    assert run("export", "week", "--out", f"{box}/")[:2] == (0, f"Saved {box}\n")
    assert "already there: 1" in run("export", "all", "--out", box)[1]
    assert sorted(path.name for path in box.iterdir()) == [
        "001-The-castle.mp3",
        "001-The-castle.png",
    ]


@pytest.mark.full
@pytest.mark.parametrize("suffix", ["mp3", "wav", "mp4", "html", "zip"])
def test_a_week_goes_into_one_file_of_any_kind(shelf, run, tmp_path, suffix):
    sizes = []
    for name in ("one", "two"):
        story = tell(shelf, count=2)
        shelf.set_guess(story.id, story.sentences[0], "a fog", sure=False)
        status, out, _ = run("export", "week", "--out", saved := tmp_path / f"{name}.{suffix}")
        sizes.append(saved.stat().st_size)
        assert (status, f"guesses: {len(sizes)}." in out) == (0, suffix in ("mp4", "html"))
    assert sizes[1] > 1.3 * sizes[0]


def told(shelf, title, *tellers, demo=False):
    story = shelf.begin(title, "en", demo=demo)
    for index, (animal, name) in enumerate(tellers):
        shelf.keep(story, Sentence(index, "castle", "the castle", animal, name), chirp(index))
    shelf.finish(story)
    return shelf.get(story)


def test_a_demo_stays_out_of_a_story_box_of_every_story(run, shelf, tmp_path):
    told(shelf, "Sample", ("bear", "Bear"), demo=True)
    status, _, error = run("export", "all", "--out", f"{tmp_path / 'card'}/")
    assert (status, "only demos" in error) == (1, True)
    told(shelf, "Ours", ("bear", "Bear"))
    assert run("export", "all", "--out", f"{tmp_path / 'card'}/")[0] == 0
    assert ["Ours" in path.name for path in (tmp_path / "card").glob("*.mp3")] == [True]


def test_the_voice_the_book_and_the_tags_credit_the_same_children(run, shelf, tmp_path):
    told(shelf, "Ours", ("fox", "Maya"), ("narrator", "Rabbit"), ("bear", "Oscar"))
    for name in ("story.mp3", "story.html"):
        assert run("export", "last", "--out", tmp_path / name)[0] == 0
    assert "Told by Maya and Oscar." in run("stories", "last")[1]
    with av.open(str(tmp_path / "story.mp3")) as sound:
        assert sound.metadata["artist"] == "Maya, Oscar"
    book = BeautifulSoup((tmp_path / "story.html").read_text("utf-8"), "html.parser")
    assert [name.text for name in book.select(".tellers bdi")] == ["Maya", "Oscar"]


def test_one_childs_stories_come_oldest_first_even_after_a_new_name(run, shelf, home, tmp_path):
    run("settings", "animal", "fox", "--child", "Lea")
    first = told(shelf, "First", ("fox", "Lea"), ("bear", "Tom"))
    told(shelf, "Not hers", ("bear", "Tom"))
    told(shelf, "Sample", ("fox", "Lea"), demo=True)
    run("settings", "name", "Maya", "--child", "Lea")
    second = told(shelf, "Second", ("fox", "Maya"))
    listed = json.loads(run("stories", "--json", "--child", "maya")[1])
    assert [each["id"] for each in listed] == [first.id, second.id]
    assert run("export", "all", "--child", "Maya", "--out", tmp_path / "hers.zip")[0] == 0
    with zipfile.ZipFile(tmp_path / "hers.zip") as hers:
        assert {name.split("/")[0] for name in hers.namelist()} == {first.id, second.id}
    status, _, error = run("stories", "--child", "Nobody")
    assert (status, "“Nobody”" in error) == (1, True)
