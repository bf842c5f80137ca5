"""The quick parts of building the installer. `package.py windows --try` does the rest."""

import json
import re
import subprocess
import sys

import pytest

pytest.importorskip("rattler")

from scripts.windows import installer, licences, runtime, testing


def test_every_word_that_the_installer_shows_is_there_in_both_languages():
    used = set(re.findall(r"\$\((\w+)\)", (runtime.HERE / "installer.nsi").read_text("utf-8")))
    strings = [line.split()[1:3] for line in installer.language_strings() if line[0] == "L"]
    for language in ("${LANG_ENGLISH}", "${LANG_FRENCH}"):
        assert {key for key, its_own in strings if its_own == language} == used


def test_a_library_with_no_licence_text_stops_the_build(tmp_path):
    (about := tmp_path / "toy-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: toy\nVersion: 1\n")
    (about / "RECORD").write_text("toy-1.dist-info/LICENSE,,\n")
    with pytest.raises(SystemExit, match="toy brings no licence"):
        licences.copy_from_wheels(tmp_path, tmp_path / "texts")
    (about / "LICENSE").write_text("Terms")
    licences.copy_from_wheels(tmp_path, tmp_path / "texts")
    assert (tmp_path / "texts/toy-1/LICENSE").read_text() == "Terms"


def test_a_crate_with_no_licence_text_stops_the_build(tmp_path):
    (bills := tmp_path / "toy-1.dist-info" / "sboms").mkdir(parents=True)
    crate = {"name": "cog", "version": "2", "purl": "pkg:cargo/cog@2", "author": "Its makers"}
    crate["licenses"] = [{"expression": "(MIT OR ISC) AND Zlib"}]
    (bills / "toy.json").write_text(json.dumps({"components": [crate]}))
    (tmp_path / "one.txt").write_text("- license: ISC\n  text: Terms\n")
    with pytest.raises(SystemExit, match="cog needs the text of Zlib"):
        licences.list_crates(tmp_path, tmp_path)
    (tmp_path / "two.txt").write_text("- license: Zlib\n  text: Terms\n")
    licences.list_crates(tmp_path, tmp_path)
    listed = (tmp_path / "README.txt").read_text()
    assert listed == "cog 2: (MIT OR ISC) AND Zlib. Copyright Its makers.\n"


def test_a_program_that_the_tests_leave_running_does_not_hold_up_the_check(capsys):
    # The program left behind waits for the end of its input, which comes only after the check.
    script = (
        "import subprocess, sys;"
        "subprocess.Popen([sys.executable, '-c', 'import sys; sys.stdin.read()']);"
        "print('1 failed'); sys.exit(1)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    tests = subprocess.Popen([sys.executable, "-c", script], text=True, **pipes)
    with tests.stdin:
        assert testing.follow(tests) == 1
        assert capsys.readouterr().out == "1 failed\n"
