"""Playing a finished move, and counting its points aloud."""

from voice_game.games.malin import rules
from voice_game.games.malin.score import Score
from voice_game.games.malin.spoken.describing import line_values
from voice_game.games.malin.spoken.table import change_table, player_of, table_of
from voice_game.games.malin.spoken.view import show
from voice_game.games.malin.state import Move
from voice_game.talk.steps import Effect, Flow, say
from voice_game.talk.talk import Talk


def finish_turn(talk: Talk, move: Move) -> Flow[None]:
    """`move` is the whole turn, of which some steps may already have been heard."""
    table, player = table_of(talk), player_of(talk)
    before, seat = table.game, table.game.player
    change_table(talk, turn=move, chosen="")
    yield show(talk)
    if len(move.steals) > len(table.turn.steals):
        yield Effect("steal")
    if len(move.laid) > len(table.turn.laid):
        yield Effect("lay")
    game, score = rules.play(before, move)
    if move.laid:
        yield from _count(talk, score)
    elif move.exchanged:
        yield Effect("swap")
        yield say("malin_swapped", player=player.id, count=len(move.exchanged))
    else:
        yield say("malin_passed", player=player.id)
    best = {**table.best, seat: max(score.points, table.best.get(seat, 0))}
    fresh = tuple(each.cell for each in move.laid)
    change_table(talk, game=game, turn=Move(), fresh=fresh, best=best)
    yield show(talk)
    if move.laid:
        yield from _total(talk, seat, score)
    if game.over:
        return
    if before.last_turns is None and game.last_turns:
        yield say("malin_out", player=player.id, count=game.last_turns)
    elif before.pile and not game.pile:
        yield say("malin_pile_empty")


def _count(talk: Talk, score: Score) -> Flow[None]:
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
        key = "malin_four_taught" if talk.is_new("malin_four") else "malin_four"
        yield say(key, count=len(fours), points=sum(fours))
    for bonus in score.bonuses:
        if bonus.name == "whole-hand":
            yield Effect("bonus-hand")
            yield say("malin_whole_hand", points=bonus.points)


def _total(talk: Talk, seat: int, score: Score) -> Flow[None]:
    player, total = talk.evening.players[seat], table_of(talk).game.scores[seat]
    if len(score.lines) + len(score.bonuses) > 1:
        yield say("malin_sum", points=score.points)
    if total > score.points:
        if player.is_narrator:
            yield say("malin_total_narrator", total=total)
        else:
            yield say("malin_total", player=player.id, total=total)
