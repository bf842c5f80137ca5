"""Runs tests with the installer's own Python, under Wine."""

import os
import shutil
from collections.abc import Sequence

from scripts.setup.environment import ROOT
from scripts.windows.runtime import SITE_PACKAGES, install_wheels, python_with_libraries
from scripts.windows.wine import Wine, fresh_windows
from tests.harness import models

# These tests meet files, processes and sockets. Rules and wording are the same on every system.
_TESTS = (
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
_TOOLS = ("pytest", "pytest-timeout", "hypothesis", "scipy", "playwright", "axe-playwright-python")


def run_tests(arguments: Sequence[str]) -> int:
    """`arguments` are pytest's, in place of the usual tests."""
    with fresh_windows() as wine:
        python = wine.user / "python"
        shutil.copytree(python_with_libraries(), python, copy_function=os.link)
        install_wheels(python / "tools", *_TOOLS)
        paths = (wine.path(python / "tools"), wine.path(ROOT), _WITHOUT_COPYFILE2)
        (python / SITE_PACKAGES / "tests.pth").write_text("\n".join(paths), "utf-8")
        lend_models(wine, "whisper-tiny", "whisper-base", "piper-en", folder="for-tests")
        pytest = ["-m", "pytest", "-ra", "-p", "no:cacheprovider", *(arguments or _TESTS)]
        with wine.start(python / "python.exe", "-u", *pytest, folder=ROOT) as tests:
            for line in tests.stdout or ():
                print(line, end="", flush=True)
        return tests.returncode


def lend_models(wine: Wine, *names: str, folder: str = "") -> None:
    """Copies this computer's models, which spares a download."""
    models.fetch()
    for name in names:
        shutil.copytree(models.MODELS / name, wine.models / folder / name)
