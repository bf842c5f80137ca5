"""The language to play in, even when a family's wording for it has a mistake."""

from voice_game import folders
from voice_game.errors import GameError
from voice_game.languages.language import Language
from voice_game.languages.loading import available, load_language


def usable_language(code: str) -> tuple[Language, list[str]]:
    """With sentences for the adult about what was left out."""
    added = folders.own_languages()
    try:
        return load_language(code, added), []
    except GameError as error:
        if code not in available(added):
            raise
        ours = load_language(code if code in available() else "en")
        return ours, [f"{error} Until then the game uses its usual wording."]


def language_of_story(code: str) -> Language:
    """The language that it was told in may have been removed since."""
    return usable_language(code if code in available(folders.own_languages()) else "en")[0]


def language_mistakes() -> list[str]:
    """In any of the languages that a family has added to."""
    own = folders.own_languages()
    codes = sorted(code for code, folder in available(own).items() if folder.parent == own)
    return [sentence for code in codes for sentence in usable_language(code)[1]]
