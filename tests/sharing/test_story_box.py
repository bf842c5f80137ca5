import io
import os
import re
from dataclasses import replace

import av
import pytest
from PIL import Image

from tests.stories.making import contents, keepsake, tell
from voice_game.errors import GameError
from voice_game.sharing import sound_file
from voice_game.sharing.story_box import StoryBox


def fill_story_box(keepsakes, folder, overwrite=False):
    box = StoryBox(folder, [each.story.id for each in keepsakes])
    return sum(box.put(each, lambda: "the same sound", force=overwrite) for each in keepsakes)


@pytest.fixture
def quick(shelf, monkeypatch):
    """Stories whose covers cost nothing to draw."""
    monkeypatch.setattr(sound_file, "title_scene", lambda _: Image.new("RGB", (16, 16)))
    return lambda *titles: [keepsake(shelf, tell(shelf, title, 1)) for title in titles]


def test_each_story_has_a_number_tags_a_cover_and_an_icon(shelf, tmp_path):
    box = tmp_path / "new" / ("a:box" if os.name == "posix" else "a box")
    fill_story_box([keepsake(shelf, tell(shelf, "Zoé's <castle> & \uffff🐸", 1))], box)
    assert sorted(contents(box)) == ["001-Zoés-castle.mp3", "001-Zoés-castle.png"]
    with av.open(box / "001-Zoés-castle.mp3") as sound:
        tags, cover = sound.metadata, sound.streams.video[0]
        assert (tags["title"], tags["track"]) == ("Zoé's <castle> & 🐸", "1")
        assert (tags["album"], cover.metadata["comment"]) == ("Our stories", "Cover (front)")
        picture = Image.open(io.BytesIO(bytes(next(sound.demux(cover)))))
    assert (picture.format, picture.size) == ("JPEG", (720, 720))
    assert picture.crop((100, 440, 620, 520)).convert("L").getextrema()[1] > 200  # The title.
    with Image.open(box / "001-Zoés-castle.png") as icon:
        assert (icon.size, icon.mode) == ((16, 16), "RGBA")
        assert {alpha for _, alpha in icon.getchannel("A").getcolors()} == {0, 255}


@pytest.mark.full
def test_any_title_makes_a_name_that_fat32_takes(quick, tmp_path):
    box = tmp_path / "box"
    fill_story_box(quick("CON", '../a\\:*?"<>|. ', "🐸", "é" * 200, "con"), box)
    names = sorted(contents(box))
    assert [name[:3] for name in names[::2]] == ["001", "002", "003", "004", "005"]
    assert all(re.fullmatch(r"[\w-]{3,120}\.(mp3|png)", name) for name in names)


def test_a_second_export_adds_to_the_first_and_touches_nothing(quick, tmp_path):
    box, (first, second) = tmp_path / "box", quick("First", "Second")
    fill_story_box([first], box)
    for name in ("07 A song.MP3", "2024 holiday.mp3", "notes.txt"):
        (box / name).write_text("precious")
    before = contents(box)
    assert fill_story_box([first, second], box) == 1
    assert contents(box).items() >= before.items()
    assert contents(box).keys() - before.keys() == {"008-Second.mp3", "008-Second.png"}


@pytest.mark.full
def test_forcing_makes_a_retitled_story_again_in_its_own_place(quick, tmp_path):
    box, (first, second) = tmp_path / "box", quick("Frist", "Second")
    fill_story_box([first, second], box)
    assert fill_story_box([replace(first, story=replace(first.story, title="First"))], box, True)
    assert {path.stem for path in box.iterdir()} == {"001-First", "002-Second"}
    with av.open(box / "001-First.mp3") as sound:
        assert sound.metadata["title"] == "First"


def test_a_file_in_place_of_the_folder_is_named_and_kept(quick, tmp_path):
    (tmp_path / "box").write_text("precious")
    with pytest.raises(GameError, match=r"box cannot be used \(it is a file"):
        fill_story_box(quick("First"), tmp_path / "box", overwrite=True)
    assert (tmp_path / "box").read_text() == "precious"
