"""A family's settings, language and own tiles, and the parts that are built from them."""

from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path

from voice_game import assets, folders
from voice_game.audio.effects import Effects
from voice_game.cli.output import tell_adult
from voice_game.family.own_tiles import LONGEST_SOUND_SECONDS, OwnTile, load_own_tiles
from voice_game.family.settings import Settings, load_settings
from voice_game.hearing.ears import Ears
from voice_game.hearing.phones.pronouncing import read_rules
from voice_game.languages.language import Language, available, load_language
from voice_game.languages.system import system_language
from voice_game.provision.catalogue import Model
from voice_game.provision.installed import language_folder, wanted_models, whisper_folders
from voice_game.provision.installing import is_settled, provide
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.narrator import Narrator

_OVERRIDES = (
    "ears",
    "voice",
    "microphone",
    "speaker",
    "plain",
    "daytime",
    "real_box",
    "bag",
    "answering",
)


@dataclass(frozen=True)
class Household:
    home: Path
    settings: Settings
    language: Language
    own_tiles: dict[str, OwnTile]

    def wanted_models(self) -> list[Model]:
        return wanted_models(self.language.code, self.settings.ears, self.settings.voice)

    def fetch_missing_models(self, *, ears: bool = True, voice: bool = True) -> None:
        """The first start fetches what it needs. Later ones find all settled, and stay offline."""
        models = folders.models()
        wanted = [m for m in self.wanted_models() if (voice if m.kind == "piper" else ears)]
        present = [model for model in wanted if (models / model.name).is_dir()]
        if missing := [model for model in wanted if not is_settled(model, models)]:
            provide([*present, *missing], models, tell_adult)

    def ears(self) -> Ears:
        models, choice = folders.models(), self.settings.ears
        whisper = whisper_folders(models) if choice != "vosk" else []
        vosk = language_folder(models, "vosk", self.language.code) if choice != "whisper" else None
        read_rules(self.language.hints.get("phones", ()))  # In a worker, a fault would be unseen.
        return Ears(whisper, vosk)

    def narrator(self) -> Narrator:
        natural = self.settings.voice == "natural"
        piper = language_folder(folders.models(), "piper", self.language.code) if natural else None
        return Narrator(piper, self.language.setting("voices"), SpeechCache(folders.speech_cache()))

    def effects(self) -> Effects:
        own = {tile.id: tile.sound for tile in self.own_tiles.values() if tile.sound}
        return Effects(own, LONGEST_SOUND_SECONDS, quiet=self.settings.quiet)

    def picture(self, name: str) -> Path | None:
        """The family's picture for a tile, else ours."""
        if (own := self.own_tiles.get(name)) and own.picture:
            return own.picture
        shipped = {path.stem: path for path in assets.ART.glob("*.svg")}
        return shipped.get(name)


def household_for(arguments: Namespace | None = None, story_language: str = "") -> Household:
    """The command line overrides the settings file, and a story is read in its own language."""
    home = folders.home()
    given = {key: value for key, value in vars(arguments or Namespace()).items() if value}
    settings = replace(load_settings(home), **{k: given[k] for k in _OVERRIDES if k in given})
    added = home / "languages"
    known = available(added)
    code = given.get("language") or (
        story_language if story_language in known else settings.language
    )
    if code is None:
        code = system if (system := system_language()) in known else "en"
    words, own_tiles = load_language(code, added), load_own_tiles(home)
    for tile in own_tiles.values():
        if tile.name or tile.opening:
            words = words.with_own_noun(tile.id, tile.name, tile.opening)
    return Household(home, settings, words, own_tiles)
