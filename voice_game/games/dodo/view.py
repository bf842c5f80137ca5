"""The table as data, for whoever draws it."""

from collections.abc import Iterable

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Show
from voice_game.games.dodo.rules import Table, missing


def show(
    context: TurnContext,
    *,
    turn: int | None,
    drawn: str | None = None,
    wanted: Iterable[str] = (),
    asleep: bool = False,
    before_tuck_in: Table | None = None,
) -> Show:
    """`wanted` are the things that the `drawn` one could be swapped for."""
    table: Table | None = context.evening.table
    assert table is not None
    players = [
        {
            "id": player.id,
            "animal": player.animal,
            "away": player.away,
            "things": [tile.name for tile in board],
            "won": seat == table.winner and not missing(before_tuck_in or table, seat),
        }
        for seat, (player, board) in enumerate(
            zip(context.evening.players, table.boards, strict=True)
        )
    ]
    telling = bool(context.evening.story) and context.evening.told < len(table.path)
    return Show(
        {
            "game": "dodo",
            "world": context.evening.world,
            "boards": context.evening.game == "dodo",
            "players": players,
            "turn": turn,
            "drawn": drawn,
            "wanted": list(dict.fromkeys(wanted)),
            "path": [tile.name for tile in table.path],
            "lit": context.evening.told if telling else None,
            "asleep": asleep,
        }
    )
