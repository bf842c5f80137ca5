"""Which picture stands for a word that has none of its own."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from voice_game import assets
from voice_game.conversation.steps import NTH

FALLBACK = assets.ART / "story-tile.svg"


def picture_for(name: str, find: Callable[[str], Path | None]) -> Path:
    plain = name.partition(NTH)[0].removeprefix("big-").removeprefix("little-")
    found = map(find, (name, _stand_ins().get(name, plain)))
    return next((path for path in found if path and path.is_file()), FALLBACK)


@cache
def _stand_ins() -> dict[str, str]:
    contents = (
        tomllib.loads(path.read_text("utf-8")) for path in assets.files("art/stand-ins.toml")
    )
    return {word: picture for each in contents for word, picture in each.items()}
