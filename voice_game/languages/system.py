"""Which language the computer is set to."""

import locale
import os
import subprocess
import sys


def system_language() -> str:
    """A lower-case code such as "fr", or something that names no language."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value[:2].lower()
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")[:2]
    if sys.platform == "darwin":
        command = ["defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout[:2]
    return (locale.getlocale()[0] or "")[:2].lower()
