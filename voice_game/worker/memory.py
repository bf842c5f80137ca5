"""Gives memory back to the system."""

import ctypes
import sys


def return_free_memory() -> None:
    """Left alone, glibc keeps for good what a model needed to load, or for one long sound."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
