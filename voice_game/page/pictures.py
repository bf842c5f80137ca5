"""Which picture stands for a word that has none of its own."""

from collections.abc import Callable
from pathlib import Path

from voice_game import assets

FALLBACK = assets.ART / "story-tile.svg"

_STAND_INS = {
    "animal": "cat",
    "another": "long",
    "change": "swap",
    "draw": "bag",
    "easy": "gentle",
    "expert": "clever",
    "go": "play",
    "goodbye": "leave",
    "goodnight": "moon",
    "guided": "gentle",
    "hello": "happy",
    "last-night": "story",
    "no-more": "done",
    "level": "score",
    "listen": "ear",
    "more": "again",
    "music": "sing",
    "nobody": "no",
    "pass": "next",
    "ready": "play",
    "thing": "teddy",
    "tonight": "story",
}


def picture_for(name: str, find: Callable[[str], Path | None]) -> Path:
    plain = name.removeprefix("big-").removeprefix("little-").removesuffix("-cry")
    found = map(find, (name, _STAND_INS.get(name, plain)))
    return next((path for path in found if path and path.is_file()), FALLBACK)
