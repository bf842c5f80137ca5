"""A test is skipped under Wine only for something that Wine lacks."""

import ctypes
import sys

import pytest

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def wine_lacks(what):
    return pytest.mark.skipif(UNDER_WINE, reason=f"Wine lacks {what}")


needs_system_voice = wine_lacks("Windows' speech library")
