"""The table as data, for whoever draws it."""

from voice_game.games.dodo.rules import Table
from voice_game.talk.steps import Show
from voice_game.talk.talk import Talk


def show(talk: Talk, *, turn: int | None, drawn: str | None = None, asleep: bool = False) -> Show:
    table: Table | None = talk.evening.table
    assert table is not None
    players = [
        {
            "id": player.id,
            "animal": player.animal,
            "away": player.away,
            "things": [tile.name for tile in board],
        }
        for player, board in zip(talk.evening.players, table.boards, strict=True)
    ]
    telling = bool(talk.evening.story) and talk.evening.told < len(table.path)
    return Show(
        {
            "game": "dodo",
            "boards": talk.evening.game == "dodo",
            "players": players,
            "turn": turn,
            "drawn": drawn,
            "path": [tile.name for tile in table.path],
            "lit": talk.evening.told if telling else None,
            "asleep": asleep,
        }
    )
