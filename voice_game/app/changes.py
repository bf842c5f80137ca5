"""What a parent changes in the settings or the tiles while an evening runs."""

import shutil
from typing import Any

from voice_game import folders
from voice_game.app.household import Household
from voice_game.conversation.evening import Evening
from voice_game.errors import GameError
from voice_game.family.children import new_names, rename_in_progress, renamed
from voice_game.log import logged
from voice_game.messages import Message


class HouseholdChanges:
    def __init__(self, household: Household) -> None:
        self.in_use = self._latest = household
        self.notices: list[Message] = []

    def are_waiting(self) -> bool:
        try:
            before, self._latest = self._latest, self._latest.refreshed()
        except GameError as error:
            if (notice := Message("app.goes_on_as_before", error=error)) not in self.notices:
                self.notices.append(notice)
        else:
            self.notices += [each for each in self._latest.notices if each not in before.notices]
        return self._latest is not self.in_use

    def apply(self, evening: Evening[Any]) -> Evening[Any]:
        evening = renamed(evening, self._new_names())
        self.in_use = self._latest
        return evening

    def rename_in_saved_files(self) -> None:
        """The game has gone on saving a renamed or removed child under the name that it knew."""
        if self.are_waiting() and (names := self._new_names()):
            with logged("A changed name was not saved", GameError):
                rename_in_progress(self.in_use.home, names)
                shutil.rmtree(folders.family_speech(self.in_use.home), ignore_errors=True)

    def _new_names(self) -> dict[str, str]:
        return new_names(self.in_use.settings.children, self._latest.settings.children)
