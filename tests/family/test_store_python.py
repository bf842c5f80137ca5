"""The home on a make-believe Windows."""

import os
from types import SimpleNamespace

import pytest

from voice_game import folders
from voice_game.cli.main import main

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.13_x64__qbz5n2kfra8p0"
PYTHON_ORG = r"C:\Users\Ann\AppData\Local\Programs\Python\Python313"
DIVERTED = "Packages/PythonSoftwareFoundation.Python.3.13_qbz5n2kfra8p0/LocalCache/Local/voice-game"


@pytest.fixture
def windows(tmp_path, monkeypatch):
    system = SimpleNamespace(platform="win32", base_prefix=STORE, local=tmp_path / "AppData/Local")
    monkeypatch.delenv("VOICE_GAME_HOME")
    monkeypatch.setattr(folders, "sys", system)
    monkeypatch.setattr(folders.Path, "home", lambda: tmp_path)
    monkeypatch.setattr(folders, "_usual_home", lambda: system.local / "voice-game")
    return system


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_only_the_stores_python_takes_the_home_out_of_appdata(windows, tmp_path):
    assert folders.home() == tmp_path / "Saved Games/voice-game"
    windows.base_prefix = PYTHON_ORG
    assert folders.home() == windows.local / "voice-game"


@pytest.mark.parametrize("python", [STORE, PYTHON_ORG])
def test_any_command_gathers_the_stories_and_overwrites_nothing(windows, python, capsys):
    windows.base_prefix = python
    diverted, usual = windows.local / DIVERTED, windows.local / "voice-game"
    write(diverted, {"stories/a/1.flac": "a", "settings.ini": "pace = 9", "Cache/models/m": "m"})
    write(usual, {"stories/b/1.flac": "b", "settings.ini": "pace = 3"})
    assert main(["settings"]) == 0
    assert "pace = 9" in capsys.readouterr().out
    assert read(folders.home()) == {
        "stories/a/1.flac": "a",
        "stories/b/1.flac": "b",
        "settings.ini": "pace = 9",
        "earlier/1/settings.ini": "pace = 3",
    }
    assert (read(diverted), read(usual)) == ({"Cache/models/m": "m"}, {})
    assert (main(["settings"]), capsys.readouterr().err) == (0, "")


def test_a_move_that_fails_loses_nothing_and_carries_on_later(windows, monkeypatch, capsys):
    write(windows.local / DIVERTED, files := {"stories/a/1.flac": "1", "stories/a/2.flac": "2"})
    replace = os.replace

    def fills_the_disk(source, target):
        if target.name == "2.flac":
            raise OSError(28, "No space left on device")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", fills_the_disk)
        assert main(["settings"]) == 1
    assert "No space left" in capsys.readouterr().err
    assert (main(["settings"]), read(folders.home())) == (0, files)
