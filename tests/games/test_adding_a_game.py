"""docs/contributors/architecture.md's recipe, followed on a copy of the package."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.harness.running import NO_DEVICE, PROGRAM, listed_stories
from voice_game import assets


@pytest.fixture
def start(tmp_path, whisper_models):
    games = shutil.copytree(assets.PACKAGE, tmp_path / "voice_game") / "games"
    for name in ("sounds", "models"):
        shutil.copytree(assets.PACKAGE.parent / name, tmp_path / name)
    shutil.copytree(Path(__file__).parent / "counting", games / "counting")
    listing = (games / "catalogue.py").read_text()
    added = "from voice_game.games.counting.game import COUNTING\nGAMES ="
    listing = listing.replace("GAMES =", added).replace("STORY)", "STORY, COUNTING)")
    (games / "catalogue.py").write_text(listing)
    env = os.environ | NO_DEVICE | {"PYTHONPATH": str(tmp_path), "BROWSER": "true"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return lambda *words: subprocess.Popen([*PROGRAM, *words], cwd=tmp_path, env=env, **pipes)


def test_a_folder_and_an_entry_in_the_list_make_a_game_with_options_and_a_story(start):
    assert "flock = many" in start("settings", "flock", "many").communicate()[0]
    played, _ = start("play", "counting", "--players", "1").communicate("\n" * 4 + "Baa.\n" * 9)
    assert played.count("Here comes a sheep") == 3
    assert listed_stories()[0]["complete"]
    played, _ = start("play", "counting", "--flock", "few", "--language", "fr").communicate(
        "\n" * 9
    )
    assert played.count("Here comes a sheep") == 1


def test_the_page_finds_its_view_and_pictures(start):
    with start("shelf") as shelf:
        url = next(word for word in shelf.stdout.readline().split() if word.startswith("http"))
        paths = ("words", "static/views/counting.js", "picture/jump")
        try:
            words, view, picture = (urlopen(url + path).read().decode() for path in paths)
        finally:
            shelf.terminate()
    assert "counting" in json.loads(words)["views"]
    assert ("🐑" in view, 'r="33"' in picture) == (True, True)
