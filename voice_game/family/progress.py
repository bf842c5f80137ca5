"""What the game keeps between evenings: who plays, and each game that was not finished.

The latest unfinished game is saved-game.json. Starting another renames it saved-game-NAME.json.
"""

import json
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from voice_game.audio.files import read_flac, write_sound
from voice_game.audio.samples import Clip
from voice_game.conversation.chance import Chance
from voice_game.conversation.evening import VERSION, Evening, Memory
from voice_game.conversation.game import Game
from voice_game.durable import PARTIAL, write_durably
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of

_MEMORY, _LATEST, _CUES = "memory.json", "saved-game.json", "saved-game-cues"
_WORDINGS = "wordings.json"
FILE_PATTERNS = (_MEMORY, _WORDINGS, "saved-game*.json", _CUES)
WAITING = ".restored-"  # Starts the name of a folder of these files that a restore has left.


def waiting_progress(home: Path) -> list[Path]:
    return sorted(home.glob(f"{WAITING}*"))


def evening_from(data: dict[str, Any], games: Mapping[str, Game]) -> Evening[Any]:
    """The game's name says what its table is. JSON has made every key a string."""
    table_type = games[data["game"]].table_type
    return msgspec.convert(data, Evening[table_type], str_keys=True)  # type: ignore[valid-type]


class ProgressStore:
    """Writes happen in order on a thread of their own, so that no reply waits for the disk."""

    def __init__(self, home: Path) -> None:
        self.notices: list[Message] = []
        self.failure: Message | None = None  # The notice about something that could not be saved.
        self.home = home
        self._writer = ThreadPoolExecutor(1)
        self._written: dict[str, bytes] = {}
        self._newer: set[str] = set()  # Files of a later release, which are left alone.
        self._playing = ""

    def memory(self) -> Memory:
        data = self._load(_MEMORY)
        with logged("Memory is damaged", msgspec.ValidationError):
            return msgspec.convert(data, Memory) if data else Memory()
        self._set_aside(_MEMORY)
        return Memory()

    def saved_games(self, games: Mapping[str, Game]) -> tuple[Evening[Any], ...]:
        """At most one for each game, the latest first."""
        found: dict[str, Evening[Any]] = {}
        for name in (_LATEST, *map(_earlier, games)):
            if evening := self._saved_game(name, games):
                found.setdefault(evening.game, evening)
        return tuple(found.values())

    def save(self, evening: Evening[Any]) -> None:
        """A saved game stays until the same game is under way afresh, or it is finished."""
        self._write(_MEMORY, {"version": VERSION, **msgspec.to_builtins(evening.memory)})
        if evening.stage == "play":
            if self._playing != evening.game:
                self._playing = evening.game
                self._writer.submit(self._make_latest, evening.game).result()
            self._write(_LATEST, evening)
        elif self._playing:
            if evening.stage == "after":
                self._writer.submit(self._erase_game, self._playing)
            self._playing = ""
            self._written.pop(_LATEST, None)

    def amend(
        self, games: Mapping[str, Game], change: Callable[[Evening[Any]], Evening[Any]]
    ) -> None:
        """Change the memory and every saved game."""
        if self._load(_MEMORY):
            memory = change(Evening(Chance(0), self.memory())).memory
            self._write(_MEMORY, {"version": VERSION, **msgspec.to_builtins(memory)})
        for name in (_LATEST, *map(_earlier, games)):
            if evening := self._saved_game(name, games):
                self._write(name, change(evening))

    def evenings(self, games: Mapping[str, Game]) -> list[Evening[Any]]:
        """The memory, as an evening that has not begun, and each saved game."""
        return [Evening(Chance(0), self.memory()), *self.saved_games(games)]

    def take_in(self, other: "ProgressStore", games: Mapping[str, Game]) -> None:
        """Adds only what this home lacks."""
        for name in (_MEMORY, _WORDINGS):
            if theirs := other._load(name):
                self._write(name, _filled_in(self._load(name) or {}, theirs))
        ours = [saved.game for saved in self.saved_games(games)]
        for saved in other.saved_games(games):
            if saved.game not in ours:
                with logged("A saved game's cues were not restored", OSError):
                    other._name_cues()
                    for cue in (other.home / _CUES).glob(f"{saved.game}-[0-9]*"):
                        write_durably(self.home / _CUES / cue.name, cue.read_bytes())
                self._write(_earlier(saved.game) if ours else _LATEST, saved)
                ours.append(saved.game)

    def erase_leftovers(self) -> None:
        """A damaged or half-written file cannot be amended, and is of no use."""
        for pattern in ("memory.damaged", "saved-game*.damaged", f".*{PARTIAL}"):
            for path in self.home.glob(pattern):
                with logged("A leftover was not erased", OSError):
                    path.unlink()

    def wording_uses(self) -> dict[str, int]:
        """How often each line has been said, so that tonight's wordings follow last night's."""
        with logged("The wordings' counts are damaged", msgspec.ValidationError):
            return msgspec.convert((self._load(_WORDINGS) or {}).get("uses", {}), dict[str, int])
        return {}

    def save_wording_uses(self, uses: Mapping[str, int]) -> None:
        self._write(_WORDINGS, {"version": VERSION, "uses": uses})

    def keep_cue(self, index: int, clip: Clip | None) -> None:
        """None erases what an abandoned game may have left at this place."""
        with logged("A cue was not saved", GameError, OSError):
            if clip:
                write_sound(self._cue_path(self._playing, index), clip)
            else:
                self._cue_path(self._playing, index).unlink(missing_ok=True)

    def cue(self, index: int) -> Clip | None:
        with logged("A cue cannot be read", GameError):
            if (path := self._cue_path(self._playing, index)).is_file():
                return read_flac(path)
        return None

    def forget(self, game: str, cue: int | None = None) -> None:
        """Erase a saved game, or just one of its cues."""
        if cue is None:
            self._writer.submit(self._erase_game, game).result()
            return
        with logged("A cue was not erased", OSError):
            self._name_cues()
            self._cue_path(game, cue).unlink(missing_ok=True)

    def close(self) -> None:
        self._writer.shutdown()

    def _cue_path(self, game: str, index: int) -> Path:
        return self.home / _CUES / f"{game}-{index}.flac"

    def _name_cues(self) -> None:
        """A cue with no game in its name, as version 1 first wrote them, is the latest game's."""
        for path in (self.home / _CUES).glob("[0-9]*.flac"):
            path.replace(path.with_name(f"{self._latest_game()}-{path.name}"))

    def _latest_game(self) -> str:
        game = (self._load(_LATEST) or {}).get("game")
        return game if isinstance(game, str) and game.replace("-", "_").isidentifier() else ""

    def _make_latest(self, game: str) -> None:
        with logged("An earlier game was not moved aside", OSError):
            self._name_cues()
            if (latest := self._latest_game()) not in ("", game):
                (self.home / _LATEST).replace(self.home / _earlier(latest))
            if latest != game and _LATEST not in self._newer and self._load(_earlier(game)):
                (self.home / _earlier(game)).replace(self.home / _LATEST)

    def _erase_game(self, game: str) -> None:
        with logged("A finished game was not erased", OSError):
            self._name_cues()
            names = {_earlier(game), *((_LATEST,) if self._latest_game() == game else ())}
            paths = [self.home / name for name in names - self._newer]
            for path in (*paths, *(self.home / _CUES).glob(f"{game}-[0-9]*")):
                path.unlink(missing_ok=True)

    def _saved_game(self, name: str, games: Mapping[str, Game]) -> Evening[Any] | None:
        if not (data := self._load(name)):
            return None
        with logged("A saved game is damaged", msgspec.ValidationError, KeyError, TypeError):
            evening = evening_from(data, games)
            if evening.table is not None and evening.players:
                return evening
        self._set_aside(name)
        return None

    def _load(self, name: str) -> dict[str, Any] | None:
        try:
            with logged("A saved file cannot be read", OSError), suppress(FileNotFoundError):
                data = json.loads((self.home / name).read_bytes())
                if data["version"] <= VERSION:
                    return dict(data)
                self._newer.add(name)
                self._notice(Message("family.progress_newer", path=self.home / name))
        except (ValueError, KeyError, TypeError):
            self._set_aside(name)
        return None

    def _set_aside(self, name: str) -> None:
        path = self.home / name
        with logged("A damaged file was not set aside", OSError):
            path.replace(path.with_suffix(".damaged"))
        self._notice(Message("family.progress_damaged", path=path))

    def _write(self, name: str, value: object) -> None:
        data = msgspec.json.encode(value)
        if name not in self._newer and data != self._written.get(name):
            self._written[name] = data
            self._writer.submit(self._write_now, name, data)

    def _write_now(self, name: str, data: bytes) -> None:
        try:
            write_durably(self.home / name, data)
        except OSError as error:
            self.failure = Message(
                "family.progress_unsaved", home=self.home, reason=reason_of(error)
            )
            self._notice(self.failure)

    def _notice(self, sentence: Message) -> None:
        if sentence not in self.notices:
            self.notices.append(sentence)


def _earlier(game: str) -> str:
    return f"saved-game-{game}.json"


def _filled_in(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    merged = theirs | {key: value for key, value in ours.items() if value or key not in theirs}
    for key, value in theirs.items():
        if isinstance(value, dict) and isinstance(merged[key], dict):
            merged[key] = value | merged[key]
    return merged
