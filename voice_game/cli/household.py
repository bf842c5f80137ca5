"""A family's settings, language and own tiles, and the parts that are built from them."""

from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path

from voice_game import assets, folders
from voice_game.audio.effects import Effects
from voice_game.cli.engines import Engines
from voice_game.family.own_tiles import LONGEST_SOUND_SECONDS, OwnTile, load_own_tiles
from voice_game.family.settings import Settings, load_settings
from voice_game.games.catalogue import GAME_OPTIONS
from voice_game.languages.language import Language
from voice_game.languages.loading import available, load_language
from voice_game.languages.system import system_language

_OVERRIDES = ("ears", "voice", "microphone", "speaker", "plain", "daytime", "answering")


@dataclass(frozen=True)
class Household:
    home: Path
    settings: Settings
    language: Language
    own_tiles: dict[str, OwnTile]

    @property
    def engines(self) -> Engines:
        return Engines(self.settings, self.language, own_tiles=tuple(self.own_tiles.values()))

    def effects(self) -> Effects:
        own = {tile.id: tile.sound for tile in self.own_tiles.values() if tile.sound}
        return Effects(own, LONGEST_SOUND_SECONDS, quiet=self.settings.quiet)

    def picture(self, name: str) -> Path | None:
        """The family's picture for a tile, else ours."""
        if (own := self.own_tiles.get(name)) and own.picture:
            return own.picture
        return assets.pictures().get(name)


def household_for(arguments: Namespace | None = None, story_language: str = "") -> Household:
    """The command line overrides the settings file, and a story is read in its own language."""
    home = folders.home()
    given = {key: value for key, value in vars(arguments or Namespace()).items() if value}
    settings = replace(load_settings(home), **{k: given[k] for k in _OVERRIDES if k in given})
    options = settings.options | {key: given[key] for key in GAME_OPTIONS if key in given}
    settings = replace(settings, options=options)
    added = folders.own_languages()
    known = available(added)
    code = given.get("language") or (
        story_language if story_language in known else settings.language
    )
    if code is None:
        code = system if (system := system_language()) in known else "en"
    words, own_tiles = load_language(code, added), load_own_tiles(home)
    for tile in own_tiles.values():
        if any(own := tile.words_in(code)):
            words = words.with_own_noun(tile.id, *own)
    return Household(home, settings, words, own_tiles)
