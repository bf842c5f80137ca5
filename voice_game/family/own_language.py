"""The language to play in, even when a family's wording for it has a mistake."""

import tomllib

from voice_game import folders
from voice_game.errors import GameError
from voice_game.languages.language import Language
from voice_game.languages.loading import available, load_language
from voice_game.languages.system import system_language
from voice_game.log import logged
from voice_game.messages import ENGLISH, Message, has_messages
from voice_game.text import text_from


def usable_language(code: str) -> tuple[Language, list[Message]]:
    """Returns the language, with sentences for the adult about what was left out of it."""
    added = folders.own_languages()
    try:
        return load_language(code, added), []
    except GameError as error:
        if code not in available(added):
            raise
        ours = load_language(code if code in available() else "en")
        return ours, [Message("family.usual_wording", error=error)]


def language_of_story(code: str) -> Language:
    """The language that it was told in may have been removed since."""
    return usable_language(code if code in available(folders.own_languages()) else "en")[0]


def language_mistakes() -> list[Message]:
    """Returns the mistakes in every language that a family has added to."""
    own = folders.own_languages()
    codes = sorted(code for code, folder in available(own).items() if folder.parent == own)
    return [sentence for code in codes for sentence in usable_language(code)[1]]


def message_language(code: str | None) -> str:
    """The nearest that we have messages in. None is the computer's."""
    code = code or system_language()
    code = code if has_messages(code) else _extended_by(code)
    return code if has_messages(code) else ENGLISH


def _extended_by(code: str) -> str:
    """The language of ours that a family's own one builds on."""
    for path in sorted((folders.own_languages() / code).glob("*.toml")):
        with logged("A language file cannot be read", OSError, ValueError, AttributeError):
            own = tomllib.loads(text_from(path.read_bytes()) or "")
            if extends := own.get("language", {}).get("extends"):
                return str(extends)
    return ENGLISH
