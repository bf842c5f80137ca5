"""What the evening holds of a game of Malin ma ligne."""

from dataclasses import dataclass, field, replace
from typing import Any

from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.games.malin.board import Cell
from voice_game.games.malin.state import Move, Position


@dataclass(frozen=True)
class Match:
    """Seats are those of the evening's players."""

    game: Position
    opener: int
    opponent: str = "gentle"  # How the narrator plays its own tiles.
    turn: Move = field(default_factory=Move)  # This is what has been laid so far in this turn.
    chosen: str = ""  # A tile in hand that waits for its place, or "swap".
    fresh: tuple[Cell, ...] = ()  # The last move was laid on these cells.
    best: dict[int, int] = field(default_factory=dict)  # Each seat's most points in one move.
    late: bool = False  # The time limit has made this the last round.
    by_side: bool = False  # An expert has asked to hear every place, for this turn.
    # Each number is how many tiles had been laid when an idea was taught to a beginner. Saved games
    # use this field's name.
    lessons: tuple[int, ...] = ()
    last_round: tuple[int, ...] = ()  # The scores at the end of the last round.
    last_news: str = ""  # What was then said of the race.
    scored_moves: int | None = None  # With the family's own tiles, the game holds only scores.


def match_of(context: TurnContext) -> Match:
    table: Match | None = context.evening.table
    assert table is not None
    return table


def change_match(context: TurnContext, **changes: Any) -> None:
    context.update(table=replace(match_of(context), **changes))


def player_of(context: TurnContext) -> Player:
    return context.evening.players[match_of(context).game.player]
