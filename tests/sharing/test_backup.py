"""`export all` and `import`, between two homes."""

import json
import os
import shutil
from contextlib import closing

import pytest
from PIL import Image

from tests.harness.released import HALF_STORY, OWN_TILE, SAMPLE, WHOLE_STORY, move_in
from tests.sharing.test_archive import as_windows, members, zipped
from tests.stories.making import contents, tell
from voice_game.cli.main import main
from voice_game.family.adding import add_message, add_tile
from voice_game.family.children import remove_child, rename_child
from voice_game.family.game_lock import only_game_in
from voice_game.family.own_tiles import load_own_tiles
from voice_game.family.own_words import OwnWords
from voice_game.family.progress import ProgressStore, evening_from
from voice_game.family.restoring.progress import take_in_waiting_progress
from voice_game.family.settings import change_setting, load_settings
from voice_game.games.catalogue import GAMES
from voice_game.sharing.archive import export_archive, export_backup, import_archive
from voice_game.stories.shelf import Shelf

PICTURES = SAMPLE.parents[1] / "family" / "pictures"
PHOTO = "tiles/added/biscuit-3541a2.jpeg"
SOUND = (SAMPLE / "home/tiles/added/biscuit-3541a2.flac").read_bytes()


@pytest.fixture
def old(tmp_path):
    return move_in(tmp_path / "old computer")


def backup_of(home):
    export_backup(shelf := Shelf(home / "stories"), out := home.parent / "backup.zip", True)
    assert shelf.losses == []
    return out


def restore(home, path):
    return import_archive(Shelf(home / "stories"), path)


def kept(home):
    files = {name: data for name, data in contents(home).items() if not name.endswith(".lock")}
    read = {name: json.loads(d) if name.endswith(".json") else d for name, d in files.items()}
    # A saved game is compared as it would be resumed, since a restore writes it afresh.
    games = (name for name in read if name.startswith("saved-game") and name.endswith(".json"))
    return read | {name: evening_from(read[name], GAMES) for name in games}


def as_the_finder_zips(path, files):
    """In UTF-8, without the flag that says so."""
    zipped(path, {name.replace("é", "e??"): data for name, data in files.items()})
    path.write_bytes(path.read_bytes().replace(b"e??", "e\u0301".encode()))
    return path


@pytest.mark.parametrize("form", ["zip", "windows", "finder", "unpacked", "the home itself"])
def test_a_new_computer_gets_all_that_the_old_one_had(home, old, form):
    (old / "languages" / "en").mkdir(parents=True)
    (old / "languages" / "en" / "ours.toml").write_text('[respell]\nBiscuit = "Biskit"')
    shutil.copy(PICTURES / "photo-with-position.jpg", old / "tiles" / "Me\u0301me\u0301.jpg")
    with open(old / "tiles" / "tiles.ini", "a", encoding="utf-8") as file:
        file.write("[Mémé]  # at the seaside\npicture = mémé.jpg\n")
    files = members(path := backup_of(old))
    if form == "unpacked":
        shutil.unpack_archive(path, path := path.with_suffix(""))
    elif form == "finder":
        as_the_finder_zips(path, {k.replace("e\u0301", "é"): v for k, v in files.items()})
    elif form == "windows":
        zipped(path, as_windows(files))
    for _ in range(2):
        report = restore(home, old if form == "the home itself" else path)
        assert report.notices == report.losses == []
        assert kept(home) == kept(old)


def test_a_home_in_use_keeps_all_of_its_own_and_gains_the_rest(home, old):
    change_setting(old, "volume", "0.8")
    change_setting(old, "speed", "0.9")
    change_setting(old, "microphone", "USB")
    change_setting(home, "volume", "0.5")
    change_setting(home, "animal", "fox", "Sam")
    change_setting(home, "patience", "unlimited", "Lea")
    OwnWords(home).agree("Lea")
    OwnWords(home).add("Lea", "en", "fox", b"ours")
    (home / "memory.json").write_text('{"version": 1, "levels": {"dodo:Lea": "ear"}}')
    add_tile(home, {"en": "Biscuit"}, (PICTURES / "heic-named.jpg").read_bytes(), None)
    ours, story = load_own_tiles(home)[OWN_TILE].picture, tell(Shelf(home / "stories"))

    report = restore(home, backup_of(old))

    settings, tiles = load_settings(home), load_own_tiles(home)
    assert (settings.volume, settings.speed, settings.microphone) == (0.5, 0.9, "")
    assert [(each.name, each.animal, each.patience) for each in settings.children] == [
        ("Sam", "fox", "normal"), ("Lea", "rabbit", "unlimited"), ("Tom", "bear", "normal"),
    ]  # fmt: skip
    assert sorted(OwnWords(home).examples("Lea", "en")) == ["fox", "rabbit"]
    assert ProgressStore(home).memory().levels == {"dodo:Lea": "ear", "dodo:Tom": "easy"}
    assert (tiles[OWN_TILE].picture, tiles[OWN_TILE].sound.read_bytes()) == (ours, SOUND)
    assert contents(home)[PHOTO] == contents(old)[PHOTO]
    assert (report.children, report.tiles) == (["Tom"], ["good night from Granny"])
    assert (report.losses, "keeps the picture" in report.notices[-1]) == ([], True)
    assert {each.id for each in Shelf(home / "stories").stories()} == {
        story.id, WHOLE_STORY, HALF_STORY,
    }  # fmt: skip
    once = kept(home)
    restore(home, backup_of(old))
    assert kept(home) == once


def test_a_new_computer_is_not_told_to_use_the_old_ones_microphone(home, old):
    change_setting(old, "microphone", "USB")
    assert "“USB”" in restore(home, backup_of(old)).notices[0]
    assert load_settings(home).microphone == ""


def test_a_renamed_child_does_not_come_back_twice_and_a_lost_photo_is_mended(home, old):
    rename_child(move_in(home), "Léa", "Lou")
    before = kept(home)
    (home / PHOTO).unlink()
    assert restore(home, backup_of(old)).children == []
    assert kept(home) == before


def test_what_finds_no_room_is_named_and_a_silenced_child_stays_silent(home, old):
    change_setting(old, "play_voice_back", "no", "Léa")
    for name in "ABCDE":
        change_setting(home, "animal", "", name)
    for name in "ABC":
        add_message(home, name, SOUND)
    losses = " ".join(restore(home, backup_of(old)).losses)
    assert all(name in losses for name in ("Léa", "Tom", "Granny"))
    story = (shelf := Shelf(home / "stories")).as_played(shelf.get(WHOLE_STORY))
    assert {each.teller_name for each in story.sentences if each.play_voice} == {"Tom"}


def test_levels_restored_during_a_game_are_not_written_over(home, old):
    with only_game_in(home), closing(ProgressStore(home)) as tonight:
        (evening,) = tonight.evenings(GAMES)
        restore(home, backup_of(old))
        remove_child(home, "Léa")
        tonight.save(evening)
    take_in_waiting_progress(home)
    assert ProgressStore(home).memory().levels == {"dodo:Tom": "easy"}
    assert not list(home.glob(".restored*"))


def test_a_storys_zip_carries_its_own_tiles_stripped_and_nothing_else(home, old, tmp_path):
    shutil.copy(PICTURES / "photo-with-position.jpg", old / "tiles" / "dog.jpg")
    ini = old / "tiles" / "tiles.ini"
    text = ini.read_text().replace(PHOTO.removeprefix("tiles/"), "dog.jpg")
    ini.write_text(text, newline="\r\n")  # As Notepad saves it.
    change_setting(old, "play_voice_back", "no", "Léa")
    shelf, out, before = Shelf(old / "stories"), tmp_path / "story.zip", kept(old)
    export_archive(shelf, [shelf.get(WHOLE_STORY)], out)
    assert restore(home, out).notices == restore(old, out).notices == []
    ((tile_id, tile),) = load_own_tiles(home).items()
    assert (tile_id, tile.sound.read_bytes(), load_settings(home).children) == (OWN_TILE, SOUND, ())
    assert Image.open(old / "tiles" / "dog.jpg").getexif()
    assert not Image.open(tile.picture).getexif()
    story = Shelf(home / "stories").as_played(shelf.get(WHOLE_STORY))
    assert {each.teller_name for each in story.sentences if each.play_voice} == {"Tom"}
    assert {k: v for k, v in kept(old).items() if k != "former-names.json"} == before


def test_an_earlier_zip_says_which_tiles_it_lacks(capsys):
    assert main(["import", str(SAMPLE / "backup.zip")]) == 0
    assert "did not come with their stories: “Biscuit”" in capsys.readouterr().err


def cut(files, wanted):
    return {name: d[: len(d) // 3] if wanted in name else d for name, d in files.items()}


def without(files, wanted):
    return {name: data for name, data in files.items() if wanted not in name}


@pytest.mark.parametrize("damage", [cut, without])
@pytest.mark.parametrize(
    "part", ["00-1-6b03", "biscuit-3541a2.jpeg", "granny", "own-words", "memory", HALF_STORY]
)
def test_a_partial_restore_says_so_and_brings_back_the_rest(home, old, capsys, damage, part):
    path = backup_of(old)
    zipped(path, damage(members(path), part))
    assert main(["import", str(path)]) == 1
    *named, last = capsys.readouterr().err.splitlines()
    assert ("incomplete" in last, any(part in n or WHOLE_STORY in n for n in named)) == (True, True)
    assert len(load_settings(home).children) == 2
    assert len(Shelf(home / "stories").get(WHOLE_STORY).sentences) == 6


def test_a_damaged_backup_adds_no_second_copy_of_a_story_that_is_whole(old):
    path = backup_of(old)
    assert restore(old, zipped(path, cut(members(path), "00-1-6b03"))).added == []


def test_no_name_in_a_backup_leads_outside_the_home(home, old):
    path, outside = backup_of(old), "family/tiles/../../../escaped.txt"
    report = restore(home, zipped(path, members(path) | {outside: b"x"}))
    assert ["escaped" in loss for loss in report.losses] == [True]
    assert not list(home.parent.rglob("escaped*"))


def test_a_family_with_no_story_yet_or_with_unreadable_settings_can_back_up(home, tmp_path):
    add_message(home, "Granny", SOUND)
    (home / "settings.ini").write_bytes(b"{\\rtf1 play_voice_back = no}")
    assert main(["export", "all", "--out", str(tmp_path / "a.zip")]) == 0
    assert "plain text" in restore(tmp_path / "new", tmp_path / "a.zip").notices[0]
    assert kept(tmp_path / "new") == {k: v for k, v in kept(home).items() if "log/" not in k}


def test_a_backup_names_a_missing_photo_and_holds_a_rescued_story(home, tmp_path, capsys):
    os.unlink(move_in(home) / PHOTO)
    rescued = tell(Shelf(home / "voice-game-rescued-abc"))
    assert main(["export", "all", "--out", str(tmp_path / "a.zip")]) == 1
    assert "picture of “Biscuit” is missing" in capsys.readouterr().err
    assert rescued.id in restore(tmp_path / "new", tmp_path / "a.zip").added
