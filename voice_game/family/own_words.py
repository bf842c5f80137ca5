"""Stores each child's own words. A child has a file only once a parent has agreed.

A child's own words are their ways of saying the game's answers. An example is one saying of one of
them, kept as numbers. A lesson is the short game in which the child gives those examples.
"""

import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from voice_game.durable import PARTIAL, make_private_folder, write_durably
from voice_game.errors import GameError
from voice_game.family.former_names import name_digest
from voice_game.log import logged
from voice_game.messages import Message, reason_of

_VERSION = 1
_FIRST_KEPT, _LATEST_KEPT = 2, 3  # The first were taught, so a slip in play never displaces them.


class _Taught(msgspec.Struct):
    version: int
    languages: dict[str, dict[str, list[bytes]]]  # A word of a language has its examples.


class OwnWords:
    """Nothing is held in memory, so erasing takes effect in a game that is running."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "own-words"
        self.notices: list[Message] = []

    def agree(self, child: str) -> None:
        try:
            make_private_folder(self._folder)
            if not self.has(child):
                write_durably(self._path(child), msgspec.json.encode(_Taught(_VERSION, {})))
        except OSError as error:
            raise GameError(self._unwritable(error)) from error

    def has(self, child: str) -> bool:
        return self._path(child).exists()

    def examples(self, child: str, language: str) -> dict[str, list[bytes]]:
        taught = self._read(child)
        return taught.languages.get(language, {}) if taught else {}

    def add(self, child: str, language: str, word: str, example: bytes) -> None:
        if example and (taught := self._read(child)):
            examples = taught.languages.setdefault(language, {}).setdefault(word, [])
            examples.append(example)
            del examples[_FIRST_KEPT:-_LATEST_KEPT]
            try:
                write_durably(self._path(child), msgspec.json.encode(taught))
            except OSError as error:
                self._notice(self._unwritable(error))

    def rename(self, child: str, new_name: str) -> None:
        try:
            if self.has(child) and not self.has(new_name):
                self._path(child).replace(self._path(new_name))
            elif self.has(child) and self._path(child) != self._path(new_name):
                self.take_in(new_name, self, child)
                self.erase(child)
        except OSError as error:
            raise GameError(self._unwritable(error)) from error

    def take_in(self, child: str, source: "OwnWords", known_there_as: str) -> None:
        """Adds the words that `child` has not taught here."""
        if not (theirs := source._read(known_there_as)):
            return
        self.agree(child)
        if ours := self._read(child):
            for language, words in theirs.languages.items():
                ours.languages[language] = words | ours.languages.get(language, {})
            try:
                write_durably(self._path(child), msgspec.json.encode(ours))
            except OSError as error:
                raise GameError(self._unwritable(error)) from error

    def erase(self, child: str | None) -> None:
        """Erases a child's words, or everyone's if no child is named.

        The parent's agreement goes too.
        """
        with suppress(FileNotFoundError):
            if child is None:
                shutil.rmtree(self._folder)
            else:
                for path in (*self._folder.glob(f".*{PARTIAL}"), self._path(child)):
                    path.unlink()

    def _path(self, child: str) -> Path:
        return self._folder / f"{name_digest(child)}.json"

    def _read(self, child: str) -> _Taught | None:
        with logged("Own words cannot be read", OSError, msgspec.DecodeError):
            if not self.has(child):
                return None
            taught = msgspec.json.decode(self._path(child).read_bytes(), type=_Taught)
            if taught.version <= _VERSION:
                return taught
        self._notice(Message("family.own_words_damaged", child=child))
        return None

    def _unwritable(self, error: OSError) -> Message:
        return Message("family.own_words_unsaved", folder=self._folder, reason=reason_of(error))

    def _notice(self, sentence: Message) -> None:
        if sentence not in self.notices:
            self.notices.append(sentence)
