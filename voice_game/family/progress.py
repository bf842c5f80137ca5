"""What the game keeps between evenings: who plays, and a game that was not finished."""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from voice_game.audio.files import read_sound, write_sound
from voice_game.audio.samples import Clip
from voice_game.conversation.context import Game
from voice_game.conversation.evening import VERSION, Evening, Memory
from voice_game.durable import write_durably
from voice_game.errors import GameError

_MEMORY, _GAME, _CUES = "memory.json", "saved-game.json", "saved-game-cues"


def evening_from(data: dict[str, Any], games: Mapping[str, Game]) -> Evening[Any]:
    """The game's name says what its table is. JSON has made every key a string."""
    table_type = games[data["game"]].table_type
    return msgspec.convert(data, Evening[table_type], str_keys=True)  # type: ignore[valid-type]


class ProgressStore:
    """Writes happen in order on a thread of their own, so that no reply waits for the disk."""

    def __init__(self, home: Path) -> None:
        self.notices: list[str] = []
        self._home = home
        self._writer = ThreadPoolExecutor(1)
        self._written: dict[str, bytes] = {}
        self._newer: set[str] = set()  # Files of a later release, which are left alone.
        self._playing = False

    def memory(self) -> Memory:
        data = self._load(_MEMORY)
        with suppress(msgspec.ValidationError):
            return msgspec.convert(data, Memory) if data else Memory()
        self._set_aside(_MEMORY)
        return Memory()

    def saved_game(self, games: Mapping[str, Game]) -> Evening[Any] | None:
        if not (data := self._load(_GAME)):
            return None
        with suppress(msgspec.ValidationError, KeyError, TypeError):
            evening = evening_from(data, games)
            if evening.table is not None and evening.players:
                return evening
        self._set_aside(_GAME)
        return None

    def save(self, evening: Evening[Any]) -> None:
        """A saved game stays until another one is under way, or it is finished."""
        self._write(_MEMORY, {"version": VERSION, **msgspec.to_builtins(evening.memory)})
        if evening.stage == "play":
            self._playing = True
            self._write(_GAME, evening)
        elif self._playing:
            self._playing = False
            self._written.pop(_GAME, None)
            if evening.stage == "after":
                self._writer.submit(self._erase_game)

    def keep_cue(self, index: int, clip: Clip) -> None:
        with suppress(GameError):
            write_sound(self._home / _CUES / f"{index}.flac", clip)

    def cue(self, index: int) -> Clip | None:
        with suppress(GameError):
            return read_sound(self._home / _CUES / f"{index}.flac")
        return None

    def erase_cue(self, index: int) -> None:
        with suppress(OSError):
            (self._home / _CUES / f"{index}.flac").unlink()

    def forget_game(self) -> None:
        self._writer.submit(self._erase_game).result()

    def close(self) -> None:
        self._writer.shutdown()

    def _load(self, name: str) -> dict[str, Any] | None:
        try:
            data = json.loads((self._home / name).read_bytes())
            if data["version"] <= VERSION:
                return dict(data)
        except OSError:
            return None
        except (ValueError, KeyError, TypeError):
            self._set_aside(name)
            return None
        self._newer.add(name)
        self._notice(f"{self._home / name} is from a newer voice-game, and is left untouched.")
        return None

    def _set_aside(self, name: str) -> None:
        path = self._home / name
        with suppress(OSError):
            path.replace(path.with_suffix(".damaged"))
        self._notice(f"{path} was damaged and has been set aside; the stories are not affected.")

    def _write(self, name: str, value: object) -> None:
        data = msgspec.json.encode(value)
        if name not in self._newer and data != self._written.get(name):
            self._written[name] = data
            self._writer.submit(self._write_now, name, data)

    def _write_now(self, name: str, data: bytes) -> None:
        try:
            write_durably(self._home / name, data)
        except OSError as error:
            self._notice(
                f"The game cannot be saved in {self._home} ({error.strerror}); "
                "free some space or make it writable."
            )

    def _erase_game(self) -> None:
        if _GAME not in self._newer:
            for path in (self._home / _GAME, *(self._home / _CUES).glob("*")):
                with suppress(OSError):
                    path.unlink()

    def _notice(self, sentence: str) -> None:
        if sentence not in self.notices:
            self.notices.append(sentence)
