"""A turn at the easy level: the narrator finds two good moves, and the child picks one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from voice_game.conversation.asking import hear_any, try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question, means
from voice_game.conversation.steps import Flow, say
from voice_game.games.malin.advice import suggest
from voice_game.games.malin.board import as_grid
from voice_game.games.malin.spoken.asides import say_why
from voice_game.games.malin.spoken.counting import finish_turn
from voice_game.games.malin.spoken.describing import laid_tiles, whole_move
from voice_game.games.malin.spoken.match import match_of, player_of
from voice_game.games.malin.spoken.offering import NUMBERS, framed, numbered
from voice_game.games.malin.spoken.view import Mark, show
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER


def easy_turn(context: TurnContext) -> Flow[None]:
    view = match_of(context).game.view
    moves = suggest(view)
    context.asides["hint"] = lambda: _hint(view, moves)
    if not moves[0].laid:
        yield say("malin_stuck", player=player_of(context).id)
        move = moves[0]
    elif len(moves) == 1:
        move = yield from _only_move(context, view, moves[0])
    else:
        move = yield from _pick(context, view, moves)
    yield from finish_turn(context, move)


def _pick(context: TurnContext, view: View, moves: Sequence[Move]) -> Flow[Move]:
    first, second = (set(laid_tiles(move)) for move in moves)
    by_tile = {tile: moves[tile in second] for tile in sorted(first ^ second)}
    marks = (_marks(view, move, NUMBERS[at], at + 1) for at, move in enumerate(moves))
    yield show(context, chain(*marks), by_tile, moves=True)
    question = numbered(context, "move", [(whole_move(view, move, by_tile),) for move in moves])
    advice = (say("malin_help_easy"), say("malin_help"))
    question = replace(question, also=tuple(by_tile), help=advice)
    call = say("malin_turn", player=player_of(context).id)
    answer = yield from try_to_choose(context, framed(context, question, call))
    context.allow_oops()
    if answer is None:
        yield say("malin_for_you")
        return moves[0]
    if answer in by_tile:
        yield say("malin_heard_tile", tile=answer)
        return by_tile[answer]
    yield say("malin_heard_number", number=answer)
    return moves[NUMBERS.index(answer)]


def _only_move(context: TurnContext, view: View, move: Move) -> Flow[Move]:
    """There is nothing to choose, but the move is still the child's to make."""
    player = player_of(context)
    yield show(context, _marks(view, move, "go"), moves=True)
    call = say("malin_turn", player=player.id)
    prompt = (call, whole_move(view, move), say(f"malin_go_{means(player.profile)}"))
    question = Question("move", player, prompt, ("go",), help=(say("malin_help"),))
    yield say("malin_heard_go" if (yield from hear_any(context, question)) else "malin_for_you")
    return move


def _marks(view: View, move: Move, answer: str, number: int | None = None) -> list[Mark]:
    changed = dict.fromkeys(move.steals, JOKER) | as_grid(move.laid)
    points = view.score(move).points
    return [Mark(cell, answer, tile, points, number) for cell, tile in changed.items()]


def _hint(view: View, moves: Sequence[Move]) -> Flow[None]:
    points = [view.score(move).points for move in moves]
    best = points.index(max(points))
    if len(moves) == 1:
        yield say("malin_hint_only")
    elif points[0] == points[1]:
        yield say("malin_hint_same")
    else:
        yield say("malin_hint_number", number=NUMBERS[best])
        yield from say_why(view.score(moves[best]))
