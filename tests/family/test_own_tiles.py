import os
import re

import pytest
from PIL import Image

from voice_game.family.own_tiles import OwnTile, load_own_tiles, read_own_things


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "tiles"
    (folder / "Photos").mkdir(parents=True)
    for name in ("Rex.M4A", "phone.heic", "../outside.wav"):
        (folder / name).write_bytes(b"x")
    Image.new("RGB", (2, 2)).save(folder / "Photos/Me\u0301me\u0301.JPG")
    return folder


def loaded(folder, text, encoding="utf-8"):
    (folder / "tiles.ini").write_bytes(text.encode(encoding))
    return load_own_tiles(folder.parent)


def told(folder):
    (notice,) = read_own_things(folder.parent).notices
    return notice


def test_with_no_folder_there_are_none(tmp_path):
    assert load_own_tiles(tmp_path) == {}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_one_tile_is_changed_and_one_added(folder, encoding):
    text = (
        "[Dog]\r\nSound: “rex.m4a”\r\n[Granny’s house]\r\npicture = photos\\mémé.jpg\r\n"
        "opening = Chez Mémé ; il y avait : un chat  # her favourite\r\n"
    )
    dog, house = loaded(folder, text, encoding).values()
    assert dog == OwnTile("dog", sound=folder / "Rex.M4A")
    assert house == OwnTile(
        "own-grannys-house-309417",
        "Granny’s house",
        "Chez Mémé ; il y avait : un chat",
        picture=folder / "Photos/Me\u0301me\u0301.JPG",
    )
    assert (dog.is_new, house.is_new) == (False, True)


def test_speech_marks_inside_an_opening_are_kept(folder):
    opening = "“Woof!” said Rex, and then “hello”"
    assert loaded(folder, f"[dog]\nopening = {opening}")["dog"].opening == opening


def test_an_effect_can_be_replaced(folder):
    assert list(loaded(folder, "[Record start]\nsound = Rex.M4A")) == ["record-start"]


def test_ids_are_safe_and_distinct_in_any_alphabet(folder):
    ids = list(loaded(folder, "[бабушка]\n[дедушка]\n[../<dog>]\n[dog!]\n[🐸]"))
    assert len(ids) == 5
    assert all(each.startswith("own-") and each.isascii() for each in ids)
    assert all(each.replace("-", "").isalnum() for each in ids)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = Rex", "line 1: this belongs to no tile"),
        ("[dog]\nsond = rex.m4a", "line 2: a tile has no “sond”; write sound"),
        ("[dog]\nsound = rex.wav", "line 2: there is no file “rex.wav”"),
        ("[dog]\nsound = ../outside.wav", "line 2: there is no file"),
        ("[dog]\nsound = {folder}/../outside.wav", "line 2: there is no file"),
        ("[dog]\nsound = Photos", "line 2: there is no file"),
        ("[dog]\npicture = phone.heic", "line 2: .*save it again as JPEG, PNG, HEIC or SVG"),
        ("[dog]\nname = Rex\n[DOG]\nname = Fido", "line 4: name is already set on line 2"),
        (f"[{'a' * 61}]", "line 1: the name is over 60"),
        pytest.param("".join(f"[{n}]\n" for n in range(101)), "line 101: .*at most 100", id="many"),
    ],
)
def test_a_mistake_is_placed_and_explained(folder, text, message):
    tiles = loaded(folder, f"{text.format(folder=folder)}\n[0]\nsound = Rex.M4A")
    assert re.search(rf"tiles\.ini, {message}", told(folder))
    assert [tile.sound for tile in tiles.values() if tile.sound] == [folder / "Rex.M4A"]


def test_a_link_out_of_the_folder_and_a_huge_file_are_refused(folder):
    (folder / "link.wav").symlink_to(folder.parent / "outside.wav")
    assert loaded(folder, "[dog]\nsound = link.wav")["dog"].sound is None
    assert "there is no file" in told(folder)
    with open(folder / "huge.wav", "wb") as file:
        file.truncate(20_000_001)
    assert loaded(folder, "[dog]\nsound = huge.wav")["dog"].sound is None
    assert "over 20 MB" in told(folder)


@pytest.mark.parametrize("name", ["tiles.txt", "Tiles.INI.txt", "tiles.ini.ini", "tiles.txt.txt"])
def test_the_name_that_an_editor_gives_the_file(folder, name):
    (folder / name).write_text("[dog]")
    assert list(load_own_tiles(folder.parent)) == ["dog"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("tiles.ini.rtf", r"tiles\.ini\.rtf is not plain text; .* called tiles\.ini"),
        ("tiles.docx", r"tiles\.docx is not plain text"),
        (".tiles.ini.icloud", "only in iCloud"),
        ("../tiles.ini", "move it into"),
    ],
)
def test_a_file_that_cannot_be_used_is_not_ignored(folder, name, message):
    (folder / name).write_text("{\\rtf1\\ansi [dog]}")
    assert re.search(message, told(folder))


def test_changes_made_in_a_second_file_are_not_ignored(folder):
    (folder / "tiles.ini.txt").write_text("[cat]")
    os.utime(folder / "tiles.ini.txt", (0, 0))
    assert list(loaded(folder, "[dog]")) == ["dog"]
    os.utime(folder / "tiles.ini.txt", (2e9, 2e9))
    assert "tiles.ini.txt is newer than tiles.ini" in told(folder)
