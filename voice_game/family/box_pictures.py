"""Keeping the name that a child gave to a picture from the real box, as one of the own tiles."""

import re
from pathlib import Path

from voice_game.errors import GameError
from voice_game.family.adding import add_tile
from voice_game.languages.language import Language
from voice_game.log import logged

_MOST_WORDS = 4  # More is a sentence about the picture, and not its name.


def remember_picture(home: Path, language: Language, said: str) -> bool:
    """Only the name is kept, never the voice. One that the game has a word for is left alone."""
    name = _name_in(said, language)
    if not 0 < len(name.split()) <= _MOST_WORDS:
        return False
    nouns = (
        *map(language.phrases, language.section("nouns")),
        *language.section("commands").values(),
    )
    taken = {_name_in(way, language) for ways in nouns for way in ways}
    if taken & {name, language.own_entry(name)["name"]}:
        return False
    with logged("A picture from the box was not remembered", GameError):
        add_tile(home, {language.code: name}, None, None)
        return True
    return False


def _name_in(said: str, language: Language) -> str:
    """Without an opening such as "um, it's", or a capital, which would make it a proper name."""
    words = " ".join(re.findall(r"\w[\w'-]*", said.replace("’", "'").lower()))
    openings = sorted((*language.hints["fillers"], *language.hints["carriers"]), key=len)
    any_opening = "|".join(re.escape(opening.lower()) for opening in reversed(openings))
    return re.sub(rf"^(?:(?:{any_opening})(?: |$))+", "", words)
