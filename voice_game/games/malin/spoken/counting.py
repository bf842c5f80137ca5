"""Playing a finished move, and counting its points aloud."""

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Effect, Flow, say
from voice_game.games.malin import rules
from voice_game.games.malin.score import Score
from voice_game.games.malin.spoken.describing import line_values
from voice_game.games.malin.spoken.match import change_match, match_of, player_of
from voice_game.games.malin.spoken.view import show
from voice_game.games.malin.state import Move


def finish_turn(context: TurnContext, move: Move) -> Flow[None]:
    """`move` is the whole turn, of which some steps may already have been heard."""
    table, player = match_of(context), player_of(context)
    before, seat = table.game, table.game.player
    change_match(context, turn=move, chosen="")
    yield show(context)
    if len(move.steals) > len(table.turn.steals):
        yield Effect("steal")
    if len(move.laid) > len(table.turn.laid):
        yield Effect("lay")
    game, score = rules.play(before, move)
    if move.laid:
        yield from _count(context, score)
    elif move.exchanged:
        yield Effect("swap")
        yield say("malin_swapped", player=player.id, count=len(move.exchanged))
    else:
        yield say("malin_passed", player=player.id)
    best = {**table.best, seat: max(score.points, table.best.get(seat, 0))}
    fresh = tuple(each.cell for each in move.laid)
    change_match(context, game=game, turn=Move(), fresh=fresh, best=best)
    yield show(context)
    if move.laid:
        yield from _total(context, seat, score)
    if game.over:
        return
    if before.last_turns is None and game.last_turns:
        yield say("malin_out", player=player.id, count=game.last_turns)
    elif before.pile and not game.pile:
        yield say("malin_pile_empty")


def _count(context: TurnContext, score: Score) -> Flow[None]:
    longest, *others = score.lines
    yield say("malin_line", count=longest.points, **line_values(longest))
    yield Effect("point")
    if others:
        points = sum(line.points for line in others)
        if len(others) == 1:
            yield say("malin_line_too", points=points, **line_values(others[0]))
        else:
            yield say("malin_lines_too", lines=len(others), points=points)
        yield Effect("point")
    if fours := [bonus.points for bonus in score.bonuses if bonus.name == "line-of-four"]:
        yield Effect("bonus-line")
        key = "malin_four_taught" if context.is_new("malin_four") else "malin_four"
        yield say(key, count=len(fours), points=sum(fours))
    for bonus in score.bonuses:
        if bonus.name == "whole-hand":
            yield Effect("bonus-hand")
            yield say("malin_whole_hand", points=bonus.points)


def _total(context: TurnContext, seat: int, score: Score) -> Flow[None]:
    player, total = context.evening.players[seat], match_of(context).game.scores[seat]
    if len(score.lines) + len(score.bonuses) > 1:
        yield say("malin_sum", points=score.points)
    if total > score.points:
        if player.is_narrator:
            yield say("malin_total_narrator", total=total)
        else:
            yield say("malin_total", player=player.id, total=total)
