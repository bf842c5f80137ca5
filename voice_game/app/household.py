"""A family's settings, language and own tiles, and the parts that are built from them."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from voice_game import assets, folders
from voice_game.app.engines import Engines
from voice_game.audio.effects import Effects
from voice_game.errors import GameError
from voice_game.family import own_tiles as tiles_file
from voice_game.family import settings as settings_file
from voice_game.family.ini import files_meant_as, find
from voice_game.family.near_misses import near_misses
from voice_game.family.own_language import usable_language
from voice_game.family.own_tiles import OwnTile, read_own_things
from voice_game.family.safe_settings import MendedSettings, usable_settings
from voice_game.family.settings import Settings
from voice_game.family.tile_files import LONGEST_SOUND_SECONDS
from voice_game.games.catalogue import GAME_OPTIONS
from voice_game.languages.language import Language
from voice_game.languages.loading import available
from voice_game.languages.system import system_language
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.output import tell_adult

_OVERRIDES = ("ears", "voice", "microphone", "speaker", "plain", "daytime", "answering")


@dataclass(frozen=True)
class Household:
    home: Path
    settings: Settings
    language: Language
    own_tiles: dict[str, OwnTile]
    edition: object  # This changes when either of the two files that it was read from does.
    read_again: Callable[[], "Household"]
    # These tell the adult what was left out of the family's files.
    notices: tuple[Message, ...] = ()
    doubts: tuple[Message, ...] = ()  # The notices that are about settings.ini.

    def refreshed(self) -> "Household":
        """This very one, unless a parent has changed the settings or the tiles since."""
        if _edition(self.home) == self.edition:
            return self
        again = self.read_again()
        if again.doubts and len(again.settings.children) < len(self.settings.children):
            # A mistake must not pass for a child's removal.
            raise GameError(again.doubts[0].values["error"])
        return replace(self, **vars(again))

    def tell_notices(self) -> None:
        for sentence in self.notices:
            tell_adult(sentence)

    @property
    def engines(self) -> Engines:
        return Engines(self.settings, self.language, own_tiles=tuple(self.own_tiles.values()))

    @property
    def childrens_languages(self) -> list[str]:
        """Those that are not the family's."""
        codes = dict.fromkeys(child.language for child in self.settings.children)
        return [code for code in codes if code and code != self.language.code]

    @property
    def in_every_language(self) -> list["Household"]:
        return [self, *map(self.in_language, self.childrens_languages)]

    def in_language(self, code: str) -> "Household":
        return replace(self, language=_with_own_tiles(usable_language(code)[0], self.own_tiles))

    def effects(self) -> Effects:
        own = {tile.id: tile.sound for tile in self.own_tiles.values() if tile.sound}
        return Effects(own, LONGEST_SOUND_SECONDS, quiet=self.settings.quiet)

    def picture(self, name: str) -> Path | None:
        """The family's picture for a tile, else ours."""
        if (own := self.own_tiles.get(name)) and own.picture:
            return own.picture
        return assets.pictures().get(name)


def household_for(
    arguments: Namespace | None = None, story_language: str = "", *, plays_voices: bool = True
) -> Household:
    """The command line overrides the settings file, and a story is read in its own language.

    A command that plays no child's voice can go on even if the settings have no safe reading.
    """
    home = folders.home()
    edition = _edition(home)
    given = {key: value for key, value in vars(arguments or Namespace()).items() if value}
    try:
        read = usable_settings(home)
    except GameError as error:
        if plays_voices:
            raise
        reading = Message("settings.unplayable")
        read = MendedSettings(notices=[Message("settings.meanwhile", error=error, reading=reading)])
    settings = replace(read.settings, **{k: given[k] for k in _OVERRIDES if k in given})
    options = settings.options | {key: given[key] for key in GAME_OPTIONS if key in given}
    settings = replace(settings, options=options)
    known = available(folders.own_languages())
    code = given.get("language") or (
        story_language if story_language in known else settings.language
    )
    if code is None:
        code = system if (system := system_language()) in known else "en"
    words, mistakes = usable_language(code)
    things = read_own_things(home)
    words = _with_own_tiles(words, things.playable)
    again = partial(household_for, arguments, story_language, plays_voices=plays_voices)
    notices = (*read.notices, *mistakes, *things.notices, *near_misses(home))
    return Household(
        home, settings, words, things.playable, edition, again, notices, tuple(read.notices)
    )


def _with_own_tiles(words: Language, tiles: dict[str, OwnTile]) -> Language:
    for tile in tiles.values():
        if tile.is_message:
            words = words.with_message(tile.id, tile.words_in(words.code)[0])
        elif any(own := tile.words_in(words.code)):
            words = words.with_own_noun(tile.id, *own)
    return words


def _edition(home: Path) -> object:
    with logged("The settings and tiles cannot be looked at", OSError):
        tiles = find(home, tiles_file.FOLDER) or home
        paths = (*files_meant_as(home, settings_file.FILE), *files_meant_as(tiles, tiles_file.FILE))
        return [(each.st_ino, each.st_mtime_ns, each.st_size) for each in map(Path.stat, paths)]
    return None
