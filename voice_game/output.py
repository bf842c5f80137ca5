"""Writing for the adult."""

import re
import sys

from voice_game.log import logged
from voice_game.messages import Message, worded

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# Line ends, and the marks that turn the rest of a line around.
_LAYOUT = re.compile(r"[\t\n\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """A title or caption must not be able to steer the terminal."""
    return _CONTROLS.sub(" ", text)


def printable_line(text: str) -> str:
    """Makes text printable, and keeps it from passing for a second row."""
    return _LAYOUT.sub(" ", printable(text))


def show(text: Message) -> None:
    """One row of a command's result."""
    print(printable_line(worded(text)), flush=True)


def tell_adult(sentence: Message, *, one_line: bool = False) -> None:
    cleaned = printable_line if one_line else printable
    with logged("A message could not be shown", OSError):
        print(cleaned(worded(sentence)), file=sys.stderr, flush=True)


def confirmed(question: Message) -> bool:
    print(printable(worded(question)), end="", flush=True)
    return sys.stdin is not None and sys.stdin.readline().strip().lower() in (
        "yes",
        "y",
        "oui",
        "o",
    )
