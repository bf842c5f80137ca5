"""A turn at the easy level: two moves that make different lines, and the child names one."""

from collections.abc import Sequence
from itertools import chain

from voice_game.conversation.asking import try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Flow, Show, Sound, say
from voice_game.games.malin.advice import naming_tiles, suggest
from voice_game.games.malin.board import as_grid
from voice_game.games.malin.ideas import own_line
from voice_game.games.malin.spoken.asides import say_why
from voice_game.games.malin.spoken.counting import finish_turn
from voice_game.games.malin.spoken.describing import laid_tiles, sort_of, whole_move
from voice_game.games.malin.spoken.levels import note_answer
from voice_game.games.malin.spoken.match import match_of, player_of
from voice_game.games.malin.spoken.offering import ask_to_go, either, shuffled
from voice_game.games.malin.spoken.teaching import open_turn, teach_for
from voice_game.games.malin.spoken.view import Mark, show, with_hint
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER, TileName


def easy_turn(context: TurnContext) -> Flow[None]:
    view, player = match_of(context).game.view, player_of(context)
    moves = suggest(view, (yield from open_turn(context)))
    yield from teach_for(context, *moves)
    move, call = moves[0], say("malin_turn", player=player.id)
    if not move.laid:
        yield say("malin_stuck", player=player.id)
    elif len(moves) == 1:
        tiles = laid_tiles(move)
        shown = show(context, _marks(view, move, "go"), tiles, moves={"go": _sort(view, move)})
        yield shown
        hint = with_hint(shown, "go"), say("malin_hint_only")
        context.asides["hint"] = lambda: (step for step in hint)
        yield from ask_to_go(context, (call, *whole_move(view, move, tiles[0])), tiles)
    else:
        move = yield from _pick(context, view, moves, call)
    yield from finish_turn(context, move)


def _pick(context: TurnContext, view: View, moves: Sequence[Move], call: Sound) -> Flow[Move]:
    """Points are not told: working out which line is worth more is the game."""
    player, named = player_of(context), dict(zip(naming_tiles(*moves), moves, strict=True))
    points = {name: view.score(move).points for name, move in named.items()}
    best, options = max(points, key=points.__getitem__), shuffled(context, tuple(named))
    first, second = (set(laid_tiles(move)) for move in moves)
    by_tile = {tile: moves[tile in second] for tile in sorted(first ^ second)} | named
    marks = chain(*(_marks(view, named[name], name) for name in options))
    sorts = {name: _sort(view, move) for name, move in named.items()}
    yield (shown := show(context, marks, by_tile, moves=sorts))
    told = {
        name: whole_move(view, named[name], name, second=name == options[1]) for name in options
    }
    offers = tuple(chain(*told.values())) if player.profile.answering == "voice" else ()
    prompt = (*offers, *either(context, options, with_sounds=False))
    question = Question(
        "move",
        player,
        (call, *prompt),
        options,
        best,
        help=(say("malin_help_easy"), say("malin_help")),
        describe=told,
        also=tuple(tile for tile in by_tile if tile not in options),
        reminder=prompt,
    )
    tied = len(set(points.values())) == 1
    context.asides["hint"] = lambda: _hint(shown, view, named[best], best, tied)
    answer = yield from try_to_choose(context, question)
    context.allow_oops()
    if answer is None:
        yield say("malin_for_you")
        return named[best]
    yield say("malin_heard_tile", tile=answer)
    if not tied:
        note_answer(context, good=by_tile[answer] == named[best])
    return by_tile[answer]


def _marks(view: View, move: Move, answer: str) -> list[Mark]:
    changed = dict.fromkeys(move.steals, JOKER) | as_grid(move.laid)
    return [Mark(cell, answer, tile) for cell, tile in changed.items()]


def _sort(view: View, move: Move) -> str:
    line = own_line(move, view.score(move))
    return sort_of(line.kind, line.tiles)


def _hint(shown: Show, view: View, best: Move, name: TileName, tied: bool) -> Flow[None]:
    if tied:
        yield with_hint(shown, *shown.view["moves"])
        yield say("malin_hint_same")
    else:
        yield with_hint(shown, name)
        yield say("malin_hint_tile", tile=name)
        yield from say_why(best, view.score(best))
