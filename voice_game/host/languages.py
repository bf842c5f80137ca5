"""The words, the voice and the ears for each language of an evening."""

from collections.abc import Sequence
from typing import Protocol

from voice_game.hearing.ears import Ears
from voice_game.languages.language import Language
from voice_game.messages import Message
from voice_game.speaking.narrator import Narrator


class LanguageLoader(Protocol):
    def language(self, code: str) -> Language | None:
        """None for one that is no longer there."""

    def narrator(self, language: Language) -> Narrator: ...

    def ears(self, language: Language) -> Ears | None:
        """None where the family's own ears will serve."""


class EveningLanguages:
    """Any but the family's is loaded when first needed, so one language pays for no other."""

    def __init__(
        self,
        language: Language,
        narrator: Narrator,
        ears: Ears | None,
        loader: LanguageLoader | None = None,
        childrens: Sequence[str] = (),
    ) -> None:
        self._own, self._own_ears, self._loader = language.code, ears, loader
        # The family's comes first.
        self.spoken = tuple(dict.fromkeys((language.code, *childrens)))
        self._languages = {"": language, language.code: language}
        self._narrators = {language.code: narrator}
        self._ears = {language.code: ears}

    def language(self, code: str) -> Language:
        """An empty code, or one that is not known, is the family's."""
        if code not in self._languages:
            found = self._loader.language(code) if self._loader else None
            self._languages[code] = found or self._languages[""]
        return self._languages[code]

    def narrator(self, code: str) -> Narrator:
        language = self.language(code)
        if self._loader and language.code not in self._narrators:
            self._narrators[language.code] = self._loader.narrator(language)
        return self._narrators[language.code]

    def ears(self, code: str) -> Ears | None:
        """Returns None when there is no microphone."""
        language = self.language(code)
        if self._loader and language.code not in self._ears:
            own = self._own_ears
            self._ears[language.code] = own and (self._loader.ears(language) or own)
        return self._ears[language.code]

    @property
    def narrators(self) -> list[Narrator]:
        """Those that are loaded."""
        return list(self._narrators.values())

    @property
    def notices(self) -> list[Message]:
        return [notice for part in self._others() for notice in part.notices]

    def close(self) -> None:
        """The family's own voice and ears are left to their owner."""
        for part in self._others():
            part.close()

    def _others(self) -> list[Narrator | Ears]:
        ears = (each for each in self._ears.values() if each and each is not self._own_ears)
        return [*self.narrators[1:], *ears]
