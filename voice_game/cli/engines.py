"""The recognisers and voices that a family's settings and language call for."""

from dataclasses import dataclass

from voice_game import folders
from voice_game.cli.output import tell_adult
from voice_game.family.settings import Settings
from voice_game.hearing.ears import Ears
from voice_game.hearing.phones.pronouncing import read_rules
from voice_game.languages.language import Language
from voice_game.provision.catalogue import Model
from voice_game.provision.installed import language_folder, wanted_models, whisper_folders
from voice_game.provision.installing import is_settled, provide
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.narrator import Narrator


@dataclass(frozen=True)
class Engines:
    settings: Settings
    language: Language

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
