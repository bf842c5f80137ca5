import json
import struct
import zipfile
from dataclasses import replace

import pytest

from tests.stories.making import chirp, contents, same, sentence, tell
from voice_game.errors import GameError
from voice_game.sharing import packed
from voice_game.sharing.archive import ImportReport, export_archive, import_archive
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story


@pytest.fixture
def other(tmp_path):
    return Shelf(tmp_path / "other home" / "stories")


@pytest.fixture
def backup(shelf, tmp_path):
    tell(shelf, "One")
    tell(shelf, "Two")
    export_archive(shelf, shelf.stories(), tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def test_a_shelf_is_restored_exactly_and_only_once(shelf, other, backup):
    ids = [story.id for story in shelf.stories()]
    assert import_archive(other, backup) == ImportReport(added=ids)
    assert import_archive(other, backup) == ImportReport(already_there=ids)
    assert contents(other.folder) == contents(shelf.folder)


def test_export_neither_overwrites_nor_makes_an_empty_zip(shelf, backup, tmp_path):
    with pytest.raises(GameError, match="already exists"):
        export_archive(shelf, shelf.stories(), backup)
    with pytest.raises(GameError, match="no story to export"):
        export_archive(shelf, [], tmp_path / "empty.zip")
    assert [path for path in tmp_path.iterdir() if path.is_file()] == [backup]


@pytest.mark.parametrize("difference", ["title", "sound"])
def test_a_differing_story_is_added_beside_the_shelfs_own(shelf, backup, difference):
    story = shelf.get("last")
    if difference == "title":
        shelf.retitle(story.id, "Changed")
    else:
        (shelf.folder / story.id / story.files[0]).write_bytes(b"damaged")
    before = contents(shelf.folder)
    (copy,) = import_archive(shelf, backup).added
    assert before.items() <= contents(shelf.folder).items()
    assert shelf.get(copy) == replace(story, id=copy)
    assert same(shelf.voice(copy, story.sentences[0]), chirp(0))
    assert import_archive(shelf, backup).added == []


def as_macos(files):
    return (
        {f"Me\u0301moires/{name}": data for name, data in files.items()}
        | {f"__MACOSX/Me\u0301moires/{name.replace('/', '/._')}": b"\0\5" for name in files}
        | {"Me\u0301moires/": b"", "Me\u0301moires/.DS_Store": b"\0"}
    )


def as_windows(files):
    renamed = {"backup (1)\\" + name.replace("/", "\\"): data for name, data in files.items()}
    return renamed | {"backup (1)\\desktop.ini": b""}


@pytest.mark.parametrize("rezip", [as_macos, as_windows])
def test_a_zip_that_was_unpacked_and_zipped_again(shelf, other, backup, rezip):
    assert import_archive(other, zipped(backup, rezip(members(backup)))).notices == []
    assert contents(other.folder) == contents(shelf.folder)


def test_one_storys_files_zipped_without_their_folder(shelf, other, tmp_path):
    story = tell(shelf)
    import_archive(other, zipped(tmp_path / "a.zip", contents(shelf.folder / story.id)))
    assert other.stories() == [story]


def test_a_folder_is_imported_like_a_zip(shelf, other, backup):
    import_archive(other, shelf.folder.parent)
    assert contents(other.folder) == contents(shelf.folder)


def test_no_name_in_an_archive_leads_outside_the_shelf(shelf, other, tmp_path):
    story = json.loads((shelf.folder / tell(shelf).id / "story.json").read_bytes())
    story["id"] = "../escaped"
    story["sentences"][0]["file"] = "../../escaped.flac"
    files = {
        "../story.json": json.dumps(story),
        "../../escaped.flac": "x",
        f"{tmp_path}/escaped/00-1-abcd.flac": "x",
    }
    path = zipped(tmp_path / "a.zip", files)
    before = set(contents(tmp_path))
    assert len(import_archive(other, path).added) == 2
    new = set(contents(tmp_path)) - before
    assert all(name.startswith("other home/stories/2000") for name in new)
    assert not list(tmp_path.rglob("escaped*"))


def test_damage_in_an_archive_costs_only_what_is_damaged(shelf, other, backup):
    two, one = shelf.stories()
    files = members(backup) | {f"{one.id}/story.json": b"{", "next/story.json": b'{"version": 2}'}
    data = zipped(backup, files, zipfile.ZIP_STORED).read_bytes()
    sound = files[f"{two.id}/{two.files[0]}"]
    backup.write_bytes(data.replace(sound, bytes(len(sound)), 1))
    report = import_archive(other, backup)
    assert (report.added, len(report.losses)) == ([two.id, one.id], 3)
    heard = [
        same(other.voice(story.id, each), chirp(each.index))
        for story in other.stories()
        for each in story.sentences
    ]
    assert heard == [False, True, True, True, True, True]


def claiming(path, size, padding=0):
    """A zip whose index gives its sound file another size."""
    files = {"padding": bytes(padding), "a/00-1-abcd.flac": b"x"}
    data = bytearray(zipped(path, files, zipfile.ZIP_STORED).read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    path.write_bytes(data)


REFUSED = {
    "cannot be read": lambda path: path.unlink(),
    "not a whole zip": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "holds no story": lambda path: zipped(path, {"holiday.jpg": b"x"}),
    "newer voice-game": lambda path: zipped(path, {"a/story.json": '{"version": 9}'}),
    "unusual compression": lambda path: zipped(path, members(path), zipfile.ZIP_BZIP2),
    "1 MB of text": lambda path: zipped(path, members(path) | {"a/story.json": " " * 1_000_001}),
    "500 MB of sound": lambda path: claiming(path, 501_000_000, padding=25_000_000),
    "20 times its size": lambda path: claiming(path, 4_000_000_000),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refused_archive_adds_nothing(other, backup, cause):
    REFUSED[cause](backup)
    with pytest.raises(GameError, match=cause):
        import_archive(other, backup)
    assert not other.folder.exists()


@pytest.mark.parametrize(
    ("limit", "value"),
    [("MOST_FILES", 7), ("LARGEST_GIGABYTES", 0), ("_ZipSource.largest_read", 100)],
)
def test_each_limit_on_the_whole_archive_holds(other, backup, monkeypatch, limit, value):
    monkeypatch.setattr(f"{packed.__name__}.{limit}", value)
    with pytest.raises(GameError, match="fewer stories at a time"):
        import_archive(other, backup)


@pytest.mark.parametrize(
    ("limit", "value"),
    [("MOST_FILES", 7), ("LARGEST_GIGABYTES", 0), ("_LARGEST_INDEX_BYTES", 600)],
)
def test_no_zip_is_written_that_import_would_refuse(shelf, backup, monkeypatch, limit, value):
    monkeypatch.setattr(packed, limit, value)
    backup.unlink()
    with pytest.raises(GameError, match="copy the folder"):
        export_archive(shelf, shelf.stories(), backup)
    assert not backup.exists()


def test_a_century_of_stories_fits_one_zip():
    files = ["story.json", *(f"0{index}-1-abcd.flac" for index in range(10))]
    sizes = {f"{day:08}-193000-abcd/{file}": 500_000 for day in range(36_500) for file in files}
    assert packed.fits_one_zip(sizes)


def test_a_story_too_large_to_import_is_named_and_the_rest_are_saved(shelf, other, tmp_path):
    small, large = tell(shelf), tell(shelf)
    shelf.keep(large.id, sentence(text="a" * 10**6))
    export_archive(shelf, shelf.stories(), tmp_path / "a.zip")
    assert [large.id in loss for loss in shelf.losses] == [True]
    assert import_archive(other, tmp_path / "a.zip").added == [small.id]


def test_a_story_with_no_text_is_put_together_in_one_pass(other, tmp_path, monkeypatch):
    path = zipped(tmp_path / "a.zip", {f"a/{index:02}-1-abcd.flac": "x" for index in range(60)})
    for search in ("sentence", "without"):  # Each goes through every sentence.
        monkeypatch.delattr(Story, search)
    import_archive(other, path)
    assert [each.index for each in other.get("last").sentences] == list(range(60))
