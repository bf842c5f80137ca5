"""Teaching each child the game's ideas in order, each just before it is used."""

from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.steps import Flow, Pause
from voice_game.games.malin.ideas import BASICS, IDEAS, depth
from voice_game.games.malin.spoken.demonstrating import demonstrate
from voice_game.games.malin.spoken.levels import BEGINNER, level_of, listener, turn_level
from voice_game.games.malin.spoken.match import change_match, match_of
from voice_game.games.malin.spoken.view import show
from voice_game.games.malin.state import Move

# A pause follows, so that the demonstration is not taken for the game.
_AFTER_AN_IDEA_SECONDS = 0.8
# A beginner practises between ideas: for this many tiles, and for longer after the basics.
_PRACTICE, _LONGER_PRACTICE = 2, 16


def ideas_known(context: TurnContext, child: Player | None = None) -> int:
    return context.evening.memory.taught.get(_key(child or listener(context)), 0)


def open_turn(context: TurnContext) -> Flow[int]:
    """Return how many ideas a child's turn should keep within: one more, if one is due."""
    known, table = ideas_known(context), match_of(context)
    slowly = turn_level(context) == BEGINNER
    if known >= len(IDEAS):
        return len(IDEAS)
    if table.lessons and slowly:
        practice = _PRACTICE if len(table.lessons) < BASICS else _LONGER_PRACTICE
        if len(table.game.board) < table.lessons[-1] + practice:
            return known
    if slowly and known < BASICS:
        yield from teach_up_to(context, known + 1, asking=bool(table.game.board))
    elif IDEAS[known] == "whole-hand":  # One hand in a hundred allows it, so it is not waited for.
        if not table.game.pile:
            return known
        yield from teach_up_to(context, known + 1)
    return known + 1


def teach_for(context: TurnContext, *moves: Move) -> Flow[None]:
    view = match_of(context).game.view
    yield from teach_up_to(context, max(depth(move, view.score(move)) for move in moves))


def teach_up_to(context: TurnContext, count: int, *, asking: bool = False) -> Flow[None]:
    """Beginners learn together, at their own pace, and so do all the others."""
    slowly = turn_level(context) == BEGINNER
    pupils = [_key(c) for c in context.children if (level_of(context, c) == BEGINNER) == slowly]
    for index in range(ideas_known(context), count):
        yield from demonstrate(context, IDEAS[index], asking=asking)
        yield Pause(_AFTER_AN_IDEA_SECONDS)
        yield show(context)
        taught = context.evening.memory.taught
        learnt = {key: index + 1 for key in pupils if taught.get(key, 0) == index}
        context.remember(taught=taught | learnt)
        if slowly:
            table = match_of(context)
            change_match(context, lessons=(*table.lessons, len(table.game.board)))


def _key(player: Player) -> str:
    return f"malin_ideas:{player.key}"
