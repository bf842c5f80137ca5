"""What a child can ask during a turn: a hint, the table, their tiles, the score."""

from collections.abc import Callable
from functools import partial

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Flow, Show, say
from voice_game.games.malin.advice import best_ending, next_step
from voice_game.games.malin.board import growths
from voice_game.games.malin.score import Score, lines_through
from voice_game.games.malin.spoken.describing import (
    beside,
    laid_tiles,
    line_values,
    side,
    what_it_makes,
)
from voice_game.games.malin.spoken.levels import BEGINNER, turn_level
from voice_game.games.malin.spoken.match import match_of, player_of
from voice_game.games.malin.spoken.race import standing
from voice_game.games.malin.spoken.view import with_hint
from voice_game.games.malin.state import Move
from voice_game.games.malin.tiles import FACES, JOKER
from voice_game.games.malin.turn import Steal

_MOST_TOLD_LINES = 3


def asides(context: TurnContext) -> dict[str, Callable[[], Flow[None]]]:
    answers = {"hand": _hand, "table": _table, "score": _score, "need": _need}
    return {command: partial(answer, context) for command, answer in answers.items()}


def say_why(move: Move, score: Score) -> Flow[None]:
    yield from what_it_makes(move, score)
    if score.bonuses:
        yield say(f"malin_why_{score.bonuses[-1].name}")
    yield say("malin_why", count=score.points)


def ready_to_hint(context: TurnContext, shown: Show) -> Show:
    """While this is shown, a hint is the best move there is, pointed out in the same picture."""
    context.asides["hint"] = partial(_hint, context, shown)
    return shown


def _hint(context: TurnContext, shown: Show) -> Flow[None]:
    table = match_of(context)
    view, turn = table.game.view, table.turn
    move, step = best_ending(view, turn), next_step(view, turn)
    if step is None:
        yield with_hint(shown, *move.exchanged)
        yield say("malin_hint_swap")
        return
    first = JOKER if isinstance(step, Steal) else step.turn.laid[-1].tile
    yield with_hint(shown, first, cell=step.cell)
    yield say("malin_hint")
    told = set(laid_tiles(turn))
    if isinstance(step, Steal):
        yield say("malin_hint_steal", tile=step.tile)
        yield from side(step.landmark)
    else:
        told.add(tile := step.turn.laid[-1].tile)
        yield say("malin_hint_tile", tile=tile)
        yield from side(step.landmark) if table.by_side else beside(step)
    if isinstance(step, Steal) and len(move.steals) > len(step.turn.steals):
        yield say("malin_hint_both")
    if rest := tuple(tile for tile in laid_tiles(move) if tile not in told):
        yield say("malin_hint_then", tiles=rest)
    yield from say_why(move, view.score(move))


def _hand(context: TurnContext) -> Flow[None]:
    table = match_of(context)
    yield say("malin_hand")
    yield say("malin_tiles", tiles=table.game.view.after(table.turn)[1])


def _table(context: TurnContext) -> Flow[None]:
    """Only lines that can still grow are of any use, and only a few can be kept in mind."""
    table = match_of(context)
    grid = table.game.view.after(table.turn)[0]
    if not grid:
        yield say("malin_table_empty")
        return
    yield say("malin_table", count=len(grid))
    growing = [line for line in lines_through(grid, list(grid)) if growths(grid, line.cells, FACES)]
    for line in growing[:_MOST_TOLD_LINES]:
        yield say("malin_table_line", tiles=line.tiles, count=len(line.tiles), **line_values(line))
    if not growing:
        yield say("malin_table_closed")
    elif len(growing) > _MOST_TOLD_LINES:
        yield say("malin_table_rest", count=len(growing) - _MOST_TOLD_LINES)
    if table.game.pile:
        yield say("malin_pile", count=len(table.game.pile))


def _is_a_race(context: TurnContext) -> bool:
    return turn_level(context) == BEGINNER and match_of(context).scored_moves is None


def _score(context: TurnContext) -> Flow[None]:
    if _is_a_race(context):
        yield standing(context)
        return
    yield say("malin_scores")
    for player, total in zip(context.evening.players, match_of(context).game.scores, strict=True):
        yield say("malin_score", player=player.id, count=total)


def _need(context: TurnContext) -> Flow[None]:
    game = match_of(context).game
    yield from _score(context)
    if _is_a_race(context):
        yield say("malin_help_beginner")
    elif behind := max(game.scores) - game.scores[game.player]:
        yield say("malin_behind", player=player_of(context).id, count=behind)
    else:
        yield say("malin_ahead", player=player_of(context).id)
