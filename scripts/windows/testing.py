"""Runs tests with the installer's own Python, under Wine."""

import os
import shutil
import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path

from scripts.setup.environment import ROOT
from scripts.windows.runtime import SITE_PACKAGES, install_wheels, python_with_libraries
from scripts.windows.wine import Wine, fresh_windows
from tests.harness import models

# Of the long tests, those in these files are run, since they meet files, processes and sockets.
_WITH_LONG_TESTS = (
    "tests/launcher/test_windows.py",
    "tests/launcher/test_command_run.py",
    "tests/family/test_adding.py",
    "tests/family/test_settings.py",
    "tests/sharing/test_backup.py",
    "tests/provision/test_installing.py",
    "tests/stories/test_shelf.py",
    "tests/test_released_home.py",
    "tests/test_worker.py",
)
# Wine 8 lacks this function, and `shutil` has another way.
_WITHOUT_COPYFILE2 = "import _winapi; vars(_winapi).pop('CopyFile2', None)"
_TOOLS = (
    "pip",
    "pytest",
    "pytest-timeout",
    "pytest-xdist",
    "hypothesis",
    "scipy",
    "playwright",
    "axe-playwright-python",
)
_LAST_LINES_SECONDS = 2
_RUNS = (
    ("-n2", "--dist=worksteal", "-m", "not realtime and not full"),
    ("-m", "full and not realtime", *_WITH_LONG_TESTS),
)


def run_tests(arguments: Sequence[str]) -> int:
    """`arguments` are pytest's, in place of the usual tests."""
    statuses = []
    with fresh_windows() as wine:
        pytest = (add_test_tools(wine), "-u", "-m", "pytest", "-ra", "-p", "no:cacheprovider")
        for selection in [arguments] if arguments else _RUNS:
            statuses.append(follow(wine.start(*pytest, *selection, folder=ROOT)))
    return next(filter(None, statuses), 0)


def follow(tests: "subprocess.Popen[str]") -> int:
    """Prints their output as it comes, and returns their exit status."""

    def relay() -> None:
        with tests:
            for line in tests.stdout or ():
                print(line, end="", flush=True)

    # A program that a test left running keeps the pipe open until Wine is shut down.
    relaying = threading.Thread(target=relay, daemon=True)
    relaying.start()
    status = tests.wait()
    relaying.join(_LAST_LINES_SECONDS)
    return status


def add_test_tools(wine: Wine) -> Path:
    """Returns a Python that has the game, pytest and the tests' models."""
    python = wine.user / "python"
    # The tests start it as a checkout's Python, which heeds PYTHONPATH.
    isolation = shutil.ignore_patterns("*._pth")
    shutil.copytree(python_with_libraries(), python, ignore=isolation, copy_function=os.link)
    install_wheels(python / "tools", *_TOOLS)
    paths = (wine.path(python / "tools"), wine.path(ROOT), _WITHOUT_COPYFILE2)
    (python / SITE_PACKAGES / "tests.pth").write_text("\n".join(paths), "utf-8")
    models.fetch_kokoro()
    for folder in (models.MODELS, models.WITH_KOKORO):
        shutil.copytree(folder, wine.models / folder.name)
    lend_models(wine, "whisper-tiny", "whisper-base", "whisper-base.en", "piper-en")
    return python / "python.exe"


def lend_models(wine: Wine, *names: str) -> None:
    """Copies this computer's models, which spares a download."""
    models.fetch()
    for name in names:
        shutil.copytree(models.MODELS / name, wine.models / name)
