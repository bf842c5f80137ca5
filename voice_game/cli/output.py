"""Writing for the adult."""

import re
import sys
from contextlib import suppress

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A title or caption must not be able to steer the terminal."""
    return _CONTROLS.sub(" ", text)


def tell_adult(sentence: str) -> None:
    with suppress(OSError):
        print(printable(sentence), file=sys.stderr, flush=True)
