"""What only Windows can show. `check.py --full` runs these under Wine."""

import json
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.harness.paper import LANGUAGES
from voice_game import folders
from voice_game.cli import windows_installer
from voice_game.launcher import installing

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows or Wine")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the real Start menu, icon or home."""
    from win32com.shell import shell

    local = tmp_path / "Zoé 美美"
    local.mkdir()
    monkeypatch.setattr(shell, "SHGetFolderPath", lambda *_: str(local))
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: local / name)
    monkeypatch.setenv("USERPROFILE", str(local))
    return local


def test_the_shortcut_opens_no_console(data_folder):
    import pythoncom
    from win32com.shell import shell

    shortcut = installing.install(LANGUAGES["fr"])
    assert shortcut == data_folder / "Le jeu du soir.lnk"
    link = pythoncom.CoCreateInstance(
        shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
    )
    link.QueryInterface(pythoncom.IID_IPersistFile).Load(str(shortcut))
    assert Path(link.GetPath(0)[0]).name == "pythonw.exe"
    assert link.GetArguments() == f'-I "{data_folder / "voice-game-launcher" / "start.py"}"'
    with Image.open(link.GetIconLocation()[0]) as icon:
        assert icon.format == "ICO"
    assert (installing.remove(), shortcut.exists()) == (True, False)


def test_installing_beside_a_checkout_keeps_to_the_home_that_its_icon_led_to(home, monkeypatch):
    installing.install(LANGUAGES["en"])
    monkeypatch.delenv("VOICE_GAME_HOME")
    assert windows_installer.run("add-icon") == 0
    assert installing.record()["environment"]["VOICE_GAME_HOME"] == str(home)


def test_uninstalling_leaves_a_checkouts_icon_and_names_the_home(data_folder, home, tmp_path):
    shortcut = installing.install(LANGUAGES["en"])
    record = data_folder / "voice-game-launcher" / "launcher.json"
    record.write_text(json.dumps(installing.record() | {"root": "C:\\checkout"}))
    windows_installer.run("withdraw", str(tmp_path / "answer"))
    assert (shortcut.exists(), (tmp_path / "answer").read_text("utf-16-le")) == (True, str(home))


def test_only_a_home_of_the_games_own_is_ever_erased(home):
    usual = folders.own_homes()[0]
    for folder in (home, usual):
        (folder / "stories").mkdir(parents=True)
        windows_installer.run("erase", str(folder))
    assert (home.exists(), usual.exists()) == (True, False)
