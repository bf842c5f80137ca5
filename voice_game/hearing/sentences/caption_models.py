"""The Whisper that writes each language's captions. It is used as published, with no LoRA."""

from collections.abc import Sequence
from pathlib import Path

from voice_game.errors import GameError
from voice_game.hearing.scorers.whisper.model import Whisper
from voice_game.messages import Message


def is_for_english(model: Path) -> bool:
    return model.name.endswith(".en")


class CaptionModels:
    """Each is loaded when it is first needed, and only the latest stays in memory."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.notices: list[Message] = []
        self._folders = list(folders)  # The best comes last.
        self._loaded: dict[Path, Whisper] = {}

    def best_for(self, language: str) -> Whisper:
        """A damaged model gives way to the next best, with a notice."""
        usable = [each for each in self._folders if language == "en" or not is_for_english(each)]
        folder = (usable or self._folders)[-1]
        for other in self._loaded.keys() - {folder}:
            self._loaded[other].rest()
        if folder not in self._loaded:
            try:
                self._loaded[folder] = Whisper(folder, as_published=True)
            except GameError as error:
                if len(usable) < 2:
                    raise
                self._folders.remove(folder)
                self.notices.append(Message("hearing.poorer_captions", failure=error))
                return self.best_for(language)
        return self._loaded[folder]

    def rest(self) -> None:
        for model in self._loaded.values():
            model.rest()
