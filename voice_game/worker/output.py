"""Copies what a child prints to the log, without the folders that would name the family."""

import logging
import os
import re
import sys
from pathlib import Path
from typing import IO

from voice_game import assets, folders

_MOST_LINES = 200  # For each child, so that one that babbles does not push all else out.
_LONGEST_LINE = 300
_log = logging.getLogger(__name__)


def copy_to_log(name: str, output: IO[bytes]) -> None:
    """Returns when the child has ended."""
    private = _private_folders()
    with output:
        for number, line in enumerate(output):
            if number < _MOST_LINES and (text := line.decode(errors="replace").rstrip()):
                _log.info("%s: %s", name, private.sub("…", text)[:_LONGEST_LINE])


def _private_folders() -> re.Pattern[str]:
    known = (folders.home(), folders.models(), assets.PACKAGE.parent, Path(sys.prefix))
    paths = {str(path) for path in (*known, Path(os.path.expanduser("~"))) if path.name}
    # An exception's message doubles each backslash.
    spellings = paths | {repr(path)[1:-1] for path in paths}
    return re.compile("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))), re.I)
