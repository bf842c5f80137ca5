"""The table as data, for whoever draws it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Show
from voice_game.games.malin.board import Cell, Grid
from voice_game.games.malin.score import Line
from voice_game.games.malin.spoken.describing import sort_of
from voice_game.games.malin.spoken.match import match_of
from voice_game.games.malin.spoken.race import finish_line
from voice_game.games.malin.tiles import TileName


@dataclass(frozen=True)
class Mark:
    """A lit cell. Touching it gives `answer`."""

    cell: Cell
    answer: str
    tile: TileName  # What would lie there.
    points: int | None = None
    number: int | None = None  # The narrator is offering the cell by this number.


@dataclass(frozen=True)
class Card:
    """One line as a beginner's choice would leave it. Touching it gives `answer`."""

    answer: str
    sort: str
    tiles: tuple[TileName, ...]
    laid: TileName | None  # The one of them that is new.
    kept: TileName | None  # This tile stays in hand, and could be laid next.
    rival: str | None  # Who could fill the line, or is `blocked`.
    blocked: bool


def show(
    context: TurnContext,
    marks: Iterable[Mark] = (),
    playable: Iterable[TileName] = (),
    *,
    spare: Iterable[TileName] = (),
    moves: dict[str, str] | None = None,
    cards: Iterable[Card] = (),
    made: Line | None = None,
) -> Show:
    """Touching a tile in hand answers the next question if it is `playable`, which is lit, or
    `spare`.

    With `moves`, the marks that share an answer are one whole move, which makes that sort of line.
    """
    table = match_of(context)
    game = table.game
    grid, hand = game.view.after(table.turn)
    fresh = [each.cell for each in table.turn.laid] or table.fresh
    players = [
        {
            "id": player.id,
            "away": player.away,
            "score": game.scores[seat],
            "hand": list(hand if seat == game.player else game.hands[seat]),
            "won": game.over and seat in game.leaders,
        }
        for seat, player in enumerate(context.evening.players)
    ]
    return Show(
        {
            "game": "malin",
            "grid": [{"cell": at, "tile": tile, "fresh": at in fresh} for at, tile in grid.items()],
            "players": players,
            "turn": None if game.over else game.player,
            "finish": finish_line(context),
            "pile": len(game.pile),
            "chosen": table.chosen,
            "playable": list(playable),
            "spare": list(spare),
            "moves": moves,
            "cards": [asdict(card) for card in cards],
            "made": made and {"cells": made.cells, "sort": sort_of(made.kind, made.tiles)},
            "marks": [asdict(mark) for mark in marks],
        }
    )


def show_demonstration(
    context: TurnContext,
    tiles: Grid,
    sort: str = "",
    *,
    hand: Sequence[TileName] = (),
    gap: Cell | None = None,
) -> Show:
    """A demonstration's own tiles take the place of the table and the hand."""
    grid = [{"cell": cell, "tile": tile} for cell, tile in tiles.items()]
    demonstration = {"grid": grid, "sort": sort, "hand": list(hand), "gap": gap}
    return Show(
        {**show(context, playable=hand if gap else ()).view, "demonstration": demonstration}
    )


def with_hint(shown: Show, *answers: str, cell: Cell | None = None) -> Show:
    """Point at tiles in hand or moves, and at a cell."""
    return Show({**shown.view, "hint": {"answers": answers, "cell": cell}})


def with_misfit(shown: Show, tile: TileName) -> Show:
    """Cross out a tile that was tried, and does not fit."""
    return Show({**shown.view, "misfit": tile})
