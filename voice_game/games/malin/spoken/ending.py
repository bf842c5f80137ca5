"""The end of a game: a winner, and something for everyone to be proud of."""

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Effect, Flow, WindDown, say
from voice_game.games.malin.spoken.levels import BEGINNER, level_of
from voice_game.games.malin.spoken.match import match_of
from voice_game.games.malin.spoken.view import show


def end_game(context: TurnContext) -> Flow[None]:
    table, players = match_of(context), context.evening.players
    game = table.game
    winners = [players[seat] for seat in game.leaders]
    names = tuple(winner.id for winner in winners)
    yield show(context)
    yield say("malin_over_stuck" if game.stalemate else "malin_over")
    yield Effect("ready")
    beginners = [child for child in context.children if level_of(context, child) == BEGINNER]
    raced = len(beginners) == len(context.children) and table.scored_moves is None
    won = "malin_race_won" if raced else "malin_won"
    if len(winners) == 1 and winners[0].is_narrator:
        yield say(f"{won}_narrator", total=max(game.scores))
    else:
        yield say(won, players=names, count=len(names), total=max(game.scores))
    for seat, player in enumerate(players):
        if player in context.children and player not in winners:
            total, best = game.scores[seat], table.best.get(seat, 0)
            if player in beginners:
                yield say("malin_race_praise", player=player.id)
            elif 1 < best < total:
                yield say("malin_praise", player=player.id, total=total, best=best)
            else:
                yield say("malin_thanks", player=player.id)
    yield WindDown(not context.setup.daytime)
    if len(beginners) == len(context.children):
        yield say("malin_team")
    else:
        yield say("malin_together", total=sum(game.scores))
    context.forbid_oops()
    context.update(stage="after")
