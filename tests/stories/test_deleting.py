"""What is deleted goes from every place where the game itself put it."""

import shutil
import subprocess
import sys
import tempfile

import pytest

from tests.stories.making import chirp, contents, tell
from voice_game import folders
from voice_game.cli.main import main
from voice_game.scratch import erase_abandoned_scratch, scratch_folder, scratch_folders
from voice_game.stories.shelf import Shelf

KILLED = """
import os, pathlib, sys
from voice_game.scratch import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1]), "export") as folder:
    (folder / "story.mp3").touch()
    os._exit(9)
"""


@pytest.fixture
def places(home, tmp_path, monkeypatch):
    cache, temporary, user = (tmp_path / name for name in ("cache", "tmp", "user"))
    temporary.mkdir()
    monkeypatch.setattr(folders, "cache", lambda: cache)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    monkeypatch.setattr("pathlib.Path.home", lambda: user)
    return home, cache, temporary, user


@pytest.mark.parametrize("part", [[], ["--sentence", "2"], ["--title"]])
def test_a_deletion_reaches_every_rescue_folder(home, places, part):
    shelf = Shelf(home / "stories")
    shelf.keep_title(story_id := tell(shelf).id, chirp())
    copies = [shutil.copytree(shelf.folder, place / "voice-game-rescued-a") for place in places]
    assert main(["delete", story_id, "--yes", *part]) == 0
    assert [contents(copy) for copy in copies] == [contents(shelf.folder)] * len(places)
    assert [copy.exists() for copy in copies] == [bool(part)] * len(places)


def test_a_rescue_folder_goes_once_it_is_imported_and_no_other_folder_does(home, places, tmp_path):
    for folder in (home / "voice-game-rescued-a", tmp_path / "voice-game-rescued-a"):
        tell(Shelf(folder))
        assert main(["import", str(folder)]) == 0
        assert folder.exists() == (folder.parent != home)


def test_what_a_kill_left_is_erased_and_what_is_in_use_is_not(home):
    with scratch_folder(home, "export") as in_use:
        subprocess.run([sys.executable, "-c", KILLED, home], check=False)
        assert len(scratch_folders(home)) == 2
        assert main(["stories"]) == 0
        assert scratch_folders(home) == [in_use]
    erase_abandoned_scratch(home)
    assert not list(home.iterdir())
