"""The game's ideas in the order that they are taught, and how far into them a move goes."""

from functools import lru_cache

from voice_game.games.malin.moves import layings, open_slots
from voice_game.games.malin.score import Line, Score
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER
from voice_game.games.malin.turn import REMEMBERED

KINDS = ("colour", "symbol", "different")
IDEAS = (*KINDS, "line-of-four", "whole-hand", "crossing", JOKER)
BASICS = IDEAS.index("line-of-four") + 1  # This many ideas are enough for a game with tactics.


def depth(move: Move, score: Score) -> int:
    """How many of the ideas, from the first, a child must know to follow this move."""
    used: list[str] = [
        *(line.kind for line in score.lines),
        *(bonus.name for bonus in score.bonuses),
    ]
    used += ["crossing"] * (len(score.lines) > 1) + [JOKER] * len(move.steals)
    return max((IDEAS.index(idea) + 1 for idea in used if idea in IDEAS), default=0)


@lru_cache(REMEMBERED)
def deepest(view: View) -> int:
    """The depth of all that a player with a free choice could do now."""
    if view.board and JOKER in view.hand:
        return len(IDEAS)
    depths = (depth(move, view.score(move)) for move in layings(view, open_slots(view)))
    return max(len(KINDS), max(depths, default=0))


def own_line(move: Move, score: Score) -> Line:
    """The line that holds every tile laid. Others only cross it, even if they are longer."""
    return next(line for line in score.lines if all(p.cell in line.cells for p in move.laid))
