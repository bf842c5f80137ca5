"""What the evening holds of a game of Malin ma ligne."""

from dataclasses import dataclass, field, replace
from typing import Any

from voice_game.games.malin.board import Cell
from voice_game.games.malin.state import Game, Move
from voice_game.talk.evening import Player
from voice_game.talk.talk import Talk


@dataclass(frozen=True)
class Table:
    """Seats are those of the evening's players."""

    game: Game
    opener: int
    opponent: str = "gentle"  # How the narrator plays its own tiles.
    turn: Move = field(default_factory=Move)  # So far.
    chosen: str = ""  # A tile in hand that waits for its place, or "swap".
    fresh: tuple[Cell, ...] = ()  # Where the last move was laid.
    best: dict[int, int] = field(default_factory=dict)  # Each seat's most points in one move.
    late: bool = False  # The time limit has made this the last round.


def table_of(talk: Talk) -> Table:
    table: Table | None = talk.evening.table
    assert table is not None
    return table


def change_table(talk: Talk, **changes: Any) -> None:
    talk.update(table=replace(table_of(talk), **changes))


def player_of(talk: Talk) -> Player:
    return talk.evening.players[table_of(talk).game.player]
