"""Which language the computer is set to, or the command line asks for. Standard library only."""

import locale
import os
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from functools import cache


def language_flag(argv: Sequence[str] | None = None) -> str | None:
    """Read before the other arguments, whose help and mistakes are told in it."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", nargs="?")
    return parser.parse_known_args(argv)[0].language or None


def system_language() -> str:
    """A lower-case code such as "fr", or something that names no language."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value[:2].lower()
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")[:2]
    if sys.platform == "darwin":
        return _macos_language()
    return (locale.getlocale()[0] or "")[:2].lower()


@cache
def _macos_language() -> str:
    command = ["defaults", "read", "-g", "AppleLocale"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout[:2]
