"""Playing a finished move, and telling as much of its score as the child's level wants."""

from collections.abc import Sequence

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Effect, Flow, Say, say
from voice_game.games.malin import rules
from voice_game.games.malin.ideas import own_line
from voice_game.games.malin.score import Bonus, Score
from voice_game.games.malin.spoken.describing import as_heard, line_values, tune
from voice_game.games.malin.spoken.levels import BEGINNER, EXPERT, level_of, turn_level
from voice_game.games.malin.spoken.match import change_match, match_of, player_of
from voice_game.games.malin.spoken.race import standing
from voice_game.games.malin.spoken.view import show
from voice_game.games.malin.state import Move


def finish_turn(context: TurnContext, move: Move, outcome: Sequence[Say] = ()) -> Flow[None]:
    """`move` is the whole turn, of which some steps may already have been heard."""
    table, player, level = match_of(context), player_of(context), turn_level(context)
    before, seat = table.game, table.game.player
    game, score = rules.play(before, move)
    line = own_line(move, score) if move.laid else None
    change_match(context, turn=move, chosen="", by_side=False)
    yield show(context, made=line)
    if len(move.steals) > len(table.turn.steals):
        yield Effect("steal")
    if len(move.laid) > len(table.turn.laid):
        yield Effect("lay")
    if line:
        yield from tune(as_heard(move, line))
        yield from _count(score) if level == EXPERT else _cheer(move, score)
    elif move.exchanged:
        yield Effect("swap")
        counted = level != BEGINNER or len(move.exchanged) == 1
        yield say(
            "malin_swapped" if counted else "malin_race_swapped",
            player=player.id,
            count=len(move.exchanged),
        )
    else:
        yield say("malin_passed", player=player.id)
    best = {**table.best, seat: max(score.points, table.best.get(seat, 0))}
    fresh = tuple(each.cell for each in move.laid)
    change_match(context, game=game, turn=Move(), fresh=fresh, best=best)
    yield show(context, made=None if game.over else line)
    yield from outcome
    if move.laid and level == EXPERT:
        yield from _total(context, seat, score)
    elif move.laid and level != BEGINNER:
        yield say("malin_points", count=score.points)
    if game.over:
        return
    if before.last_turns is None and game.last_turns:
        yield say("malin_out", player=player.id, count=game.last_turns)
    elif before.pile and not game.pile and level != BEGINNER:
        yield say("malin_pile_empty")
    elif game.player == table.opener:
        yield from _tell_the_race(context)


def count_bonuses(bonuses: Sequence[Bonus]) -> Flow[None]:
    if fours := [bonus.points for bonus in bonuses if bonus.name == "line-of-four"]:
        yield Effect("bonus-line")
        yield say("malin_four", count=len(fours), points=sum(fours))
    for bonus in bonuses:
        if bonus.name == "whole-hand":
            yield Effect("bonus-hand")
            yield say("malin_whole_hand", points=bonus.points)


def _cheer(move: Move, score: Score) -> Flow[None]:
    """What happened, with no numbers."""
    if crossing := [line for line in score.lines if line != own_line(move, score)]:
        yield say("malin_crossing", count=len(crossing))
        yield from tune(crossing[0].tiles)
    earned = {bonus.name for bonus in score.bonuses}
    if "line-of-four" in earned:
        yield Effect("bonus-line")
        yield say("malin_four_cheer")
    if "whole-hand" in earned:
        yield Effect("bonus-hand")
        yield say("malin_whole_hand_cheer")


def _count(score: Score) -> Flow[None]:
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
    yield from count_bonuses(score.bonuses)


def _total(context: TurnContext, seat: int, score: Score) -> Flow[None]:
    player, total = context.evening.players[seat], match_of(context).game.scores[seat]
    if len(score.lines) + len(score.bonuses) > 1:
        yield say("malin_sum", points=score.points)
    if total > score.points:
        if player.is_narrator:
            yield say("malin_total_narrator", total=total)
        else:
            yield say("malin_total", player=player.id, total=total)


def _tell_the_race(context: TurnContext) -> Flow[None]:
    """After each round, when everyone has had as many turns. Experts hear their totals."""
    table = match_of(context)
    if any(level_of(context, child) != EXPERT for child in context.children):
        news = standing(context, table.last_round)
        told = f"{news.key} {news.values}"
        if told != table.last_news:
            yield news
        # The same news waits for a round.
        last_news = "" if told == table.last_news else told
        change_match(context, last_round=table.game.scores, last_news=last_news)
