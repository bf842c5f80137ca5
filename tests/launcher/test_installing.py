import json
import plistlib
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.harness.paper import LANGUAGES
from voice_game import assets
from voice_game.cli import launching
from voice_game.cli.main import main
from voice_game.errors import GameError
from voice_game.launcher import installing, macos

WORDS, PICTURE = LANGUAGES["fr"].section("launcher"), Image.new("RGBA", (64, 64), "navy")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="a desktop entry")


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@on_linux
def test_the_entry_is_valid_and_removing_it_leaves_nothing(data_folder, home):
    entry = installing.install(LANGUAGES["fr"])
    assert entry == data_folder / "applications" / "voice-game.desktop"
    assert "\nName=Le jeu du soir\n" in entry.read_text("utf-8")
    record = json.loads(next(data_folder.rglob("launcher.json")).read_text("utf-8"))
    assert record["environment"]["VOICE_GAME_HOME"] == str(home)
    assert (record["words"]["language"], record["words"]["stop"]) == ("fr", "Arrêter")
    if validate := shutil.which("desktop-file-validate"):
        result = subprocess.run([validate, entry], capture_output=True, text=True)
        assert (result.returncode, result.stdout) == (0, "")
    assert (installing.remove(), files_in(data_folder), installing.remove()) == (True, [], False)


@on_linux
def test_a_menu_that_cannot_be_written_to_is_named(data_folder):
    data_folder.mkdir(parents=True)
    (data_folder / "applications").touch()
    with pytest.raises(GameError, match=r"icon cannot be made.*applications"):
        installing.install(LANGUAGES["en"])


@pytest.mark.parametrize(
    ("desktop", "terminal", "answer", "outcome"),
    [(1, 1, 1, "added"), (1, 1, 0, "told"), (1, 0, 1, "told"), (0, 1, 1, "nothing")],
)
def test_the_icon_is_offered_where_it_is_of_use(
    monkeypatch, capsys, desktop, terminal, answer, outcome
):
    added = []
    monkeypatch.setattr(launching, "_install", added.append)
    monkeypatch.setattr(launching, "has_desktop", lambda: desktop)
    monkeypatch.setattr(launching, "confirmed", lambda _: answer)
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: terminal)
    launching.offer_launcher(LANGUAGES["en"])
    told = "`voice-game launcher`" in capsys.readouterr().err
    assert (bool(added), told) == (outcome == "added", outcome == "told")


def test_a_checkout_is_started_through_its_set_up_script_by_a_python_outside_it(monkeypatch):
    root = assets.PACKAGE.parent
    monkeypatch.setattr(sys, "prefix", str(root / ".venv"))
    python, command = installing._python_and_command(root)
    assert (python.is_relative_to(root), command) == (False, ["", str(root / "scripts/play.py")])


def test_what_the_icon_runs_needs_only_the_standard_library():
    code = "import sys; sys.path[0] = sys.argv[1]; import voice_game.launcher.supervisor"
    subprocess.run([sys.executable, "-S", "-c", code, assets.PACKAGE.parent], check=True)


@pytest.mark.full
def test_the_mac_application_is_signed_last_and_may_ask_for_the_microphone(
    data_folder, monkeypatch
):
    """With stand-ins for macOS's tools."""
    calls = {}

    def tool(name, *arguments):
        calls[name] = arguments
        if name == "osacompile":
            (contents := Path(arguments[2], "Contents") / "Resources").mkdir(parents=True)
            (contents / "Assets.car").touch()
            keys = {"CFBundleIconName": "applet", "CFBundleExecutable": "applet"}
            contents.with_name("Info.plist").write_bytes(plistlib.dumps(keys))
        elif name == "codesign":
            calls[name] = {p.name: p.read_bytes() for p in files_in(Path(arguments[-1]))}

    monkeypatch.setattr(macos, "_run", tool)
    data_folder.mkdir(parents=True)
    application = macos.install(data_folder / "start.sh", PICTURE, WORDS)
    assert application == data_folder.parent / "Applications" / "Le jeu du soir.app"
    files = {path.name: path.read_bytes() for path in files_in(application)}
    assert (files, sorted(files)) == (calls["codesign"], ["Info.plist", "applet.icns"])
    keys = plistlib.loads(files["Info.plist"])
    assert (keys["CFBundleExecutable"], "CFBundleIconName" in keys) == ("applet", False)
    assert keys["NSMicrophoneUsageDescription"] == WORDS["microphone"]
    # AppleScript escapes a backslash and a double quote as JSON does.
    start = json.loads(calls["osacompile"][-1].splitlines()[1].split("do shell script ")[1])
    assert shlex.split(start)[:2] == ["/bin/sh", str(data_folder / "start.sh")]


@on_linux
def test_the_icon_follows_a_change_of_language_in_its_own_home_alone(home, monkeypatch, tmp_path):
    entry = installing.install(LANGUAGES["en"])
    assert main(["settings", "language", "fr"]) == 0
    assert "\nName=Le jeu du soir\n" in entry.read_text("utf-8")
    monkeypatch.setenv("VOICE_GAME_HOME", str(tmp_path / "another"))
    assert main(["settings", "language", "en"]) == 0
    assert "\nName=Le jeu du soir\n" in entry.read_text("utf-8")
