"""One bad file is left out and told of, and stops nothing."""

import tempfile

import pytest

from tests.family.test_adding import PHOTO, WOOF, memo
from tests.harness.simulating import Simulation, listening
from voice_game.app.household import household_for
from voice_game.family.adding import add_tile, replace_file
from voice_game.family.drafts import Draft
from voice_game.family.file_notices import file_notices, mend
from voice_game.family.own_tiles import id_of, load_own_tiles
from voice_game.family.uploads import RefusalError, drafts_folder, erase_interrupted_upload


def write(home, files):
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)


def test_an_evening_begins_with_every_kind_of_bad_file_and_tells_of_each(home):
    write(
        home,
        {
            "settings.ini": "language = en\nspeed = slow",
            "tiles/tiles.ini": "[Rex]\npicture = moved.jpg\n[good night from Mum]\nsound = a.m4a",
            "tiles/a.m4a": "not a sound",
            "languages/en/ours.toml": "[lines",
        },
    )
    assert list(household_for().own_tiles) == [id_of("Rex")]
    game = Simulation()
    game.stop_at(listening("animal"))
    game.run()
    (notice,) = game.events("notice")
    for word in ("speed", "moved.jpg", "a.m4a", "ours.toml"):
        assert word in notice["text"]
    assert game.events("listen", topic="animal")


@pytest.mark.parametrize(
    ("name", "is_told"),
    [
        ("tiles/tiles (1).ini", True),
        ("tiles/tile.ini", True),
        ("tiles/Copy of tiles.ini", True),
        ("tile/tiles.ini", True),
        ("tiles/settings.ini", True),
        ("settings - Copy.ini", True),
        ("setting.txt", True),
        ("tiles/tiles.ini~", False),
        ("tiles/tile.jpg", False),
        ("notes.txt", False),
    ],
)
def test_a_near_miss_gets_a_word(home, name, is_told):
    write(home, {name: ""})
    assert [str(home / name) in notice for notice in household_for().notices] == [True] * is_told


def test_lines_under_a_broken_heading_join_no_other_tile_and_can_be_set_aside(home):
    (home / "tiles").mkdir(parents=True)
    (home / "tiles/tiles.ini").write_bytes(b"[dog]\n[cat\nname = Tom\n")
    assert load_own_tiles(home)["dog"].name == ""
    mend(home, *file_notices(home))
    assert (home / "tiles/tiles.ini").read_text() == "[dog]\n# [cat\n# name = Tom\n"


def test_a_replaced_photo_leaves_no_copy_behind(home):
    tile = add_tile(home, {"en": "Rex"}, PHOTO, None)
    replace_file(home, tile, "picture", PHOTO)
    assert list((home / "tiles/added").iterdir()) == [load_own_tiles(home)[tile].picture]


def test_half_a_recording_is_a_draft_that_a_refused_file_leaves_alone(home):
    whole = memo("webm", "libopus")
    third = len(whole) // 3
    draft = Draft(home, "message")
    draft.keep_recorded(whole[:third], 0)
    draft.keep_recorded(whole[third : 2 * third], third)
    with pytest.raises(RefusalError):
        draft.keep_recorded(whole[:third], third)
    with pytest.raises(RefusalError):
        draft.keep_sound(PHOTO)
    assert 0.4 < Draft(home, "message").heard().seconds < 0.8


def test_an_upload_needs_no_temporary_folder_and_a_killed_one_is_erased(home, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(home / "nowhere"))
    add_tile(home, {"en": "Rex"}, PHOTO, WOOF)
    (drafts_folder(home) / "incoming-1").write_bytes(PHOTO)
    erase_interrupted_upload(home)
    assert not list(drafts_folder(home).iterdir())
