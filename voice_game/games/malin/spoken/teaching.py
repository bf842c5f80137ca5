"""Teaches each child the game's ideas in order, and demonstrates each just before it is used."""

from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.steps import Effect, Flow, Pause, Sound, say
from voice_game.games.malin.ideas import IDEAS, depth
from voice_game.games.malin.spoken.describing import named_tune, tune
from voice_game.games.malin.spoken.levels import BEGINNER, level_of, listener, turn_level
from voice_game.games.malin.spoken.match import change_match, match_of
from voice_game.games.malin.state import Move

_RED = ("red-bird", "red-leaf", "red-flower", "red-butterfly")
_BIRDS = ("red-bird", "blue-bird", "green-bird")
_MIXED = ("red-bird", "blue-leaf", "green-flower", "yellow-butterfly")
_DEMONSTRATIONS: dict[str, tuple[Sound, ...]] = {
    "colour": (*named_tune(_RED[:3]), say("malin_all", sort="all-red")),
    "symbol": (*named_tune(_BIRDS), say("malin_all", sort="all-bird")),
    "different": (*named_tune(_MIXED[:3]), say("malin_all", sort="all-different")),
    "line-of-four": (*named_tune(_RED), Effect("bonus-line")),
    "whole-hand": (*named_tune(_MIXED), Effect("bonus-hand")),
    "crossing": (
        say("malin_example_across"),
        *tune(_RED[:2]),
        say("malin_example_down"),
        *tune(_BIRDS[:2]),
    ),
    "joker": (Effect("steal"), say("malin_example_joker")),
}
# A pause follows, so that the demonstration is not taken for the game.
_AFTER_AN_IDEA_SECONDS = 0.8
# A beginner practises between ideas: for this many tiles, and for longer after the first few.
_PRACTICE, _FIRST_IDEAS, _LONGER_PRACTICE = 2, 4, 16


def ideas_known(context: TurnContext) -> int:
    return context.evening.memory.taught.get(_key(listener(context)), 0)


def open_turn(context: TurnContext) -> Flow[int]:
    """Return how many ideas this turn should keep within: one more, if a new one is due."""
    known, table = ideas_known(context), match_of(context)
    if known >= len(IDEAS):
        return len(IDEAS)
    if table.lessons and turn_level(context) == BEGINNER:
        practice = _PRACTICE if len(table.lessons) < _FIRST_IDEAS else _LONGER_PRACTICE
        if len(table.game.board) < table.lessons[-1] + practice:
            return known
    if IDEAS[known] == "whole-hand":  # One hand in a hundred allows it, so it is not waited for.
        if not table.game.pile:
            return known
        yield from teach_up_to(context, known + 1)
    return known + 1


def teach_for(context: TurnContext, *moves: Move) -> Flow[None]:
    view = match_of(context).game.view
    yield from teach_up_to(context, max(depth(move, view.score(move)) for move in moves))


def teach_up_to(context: TurnContext, count: int) -> Flow[None]:
    """Beginners learn together, at their own pace, and so do all the others."""
    slowly = turn_level(context) == BEGINNER
    pupils = [_key(c) for c in context.children if (level_of(context, c) == BEGINNER) == slowly]
    for index in range(ideas_known(context), count):
        yield say(f"malin_teach_{IDEAS[index]}")
        yield from _DEMONSTRATIONS[IDEAS[index]]
        yield Pause(_AFTER_AN_IDEA_SECONDS)
        taught = context.evening.memory.taught
        learnt = {key: index + 1 for key in pupils if taught.get(key, 0) == index}
        context.remember(taught=taught | learnt)
        if slowly:
            table = match_of(context)
            change_match(context, lessons=(*table.lessons, len(table.game.board)))


def _key(player: Player) -> str:
    return f"malin_ideas:{player.key}"
