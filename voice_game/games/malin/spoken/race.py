"""The score as a race, for children who cannot yet compare two numbers."""

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Say, say
from voice_game.games.malin.spoken.levels import BEGINNER, level_of
from voice_game.games.malin.spoken.match import match_of
from voice_game.games.malin.state import leaders_of

_POINTS_A_TILE = 4  # This is a little more than a beginner scores.
_CLOSE = 3  # One ordinary turn makes up this many points.


def finish_line(context: TurnContext) -> int | None:
    """The score at the end of the track, which the winner reaches. None if there is no beginner."""
    table = match_of(context)
    game, levels = table.game, {level_of(context, child) for child in context.children}
    if BEGINNER not in levels or table.scored_moves is not None:
        return None
    if game.over:
        return max(1, *game.scores)
    to_come = len(game.pile) + sum(map(len, game.hands))
    usual = _POINTS_A_TILE * (len(game.board) + to_come) // len(game.hands)
    return max(usual, max(game.scores) + _POINTS_A_TILE)


def standing(context: TurnContext, before: tuple[int, ...] = ()) -> Say:
    """Who is in front, or how that has changed since the scores were as `before`."""
    scores, players = match_of(context).game.scores, context.evening.players
    leader, *level_with = leaders_of(scores)
    if level_with:
        return say("malin_race_level")
    news, seat = "ahead", leader
    if len(before) == len(scores):
        second = max((who for who in range(len(scores)) if who != leader), key=scores.__getitem__)
        gap = scores[leader] - scores[second]
        if leader not in leaders_of(before):
            news = "overtakes"
        elif gap < before[leader] - before[second] or gap <= _CLOSE:
            news, seat = "close" if gap <= _CLOSE else "gaining", second
    mine = "_mine" * players[seat].is_narrator
    return say(f"malin_race_{news}{mine}", player=players[seat].id)
