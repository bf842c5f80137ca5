"""Each child's level, and offering the next one to a child who is ready."""

from voice_game.conversation.asking import agrees
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.game import GameOption
from voice_game.conversation.joining import ask_level, known_level, set_level
from voice_game.conversation.steps import Flow, say
from voice_game.games.malin.spoken.match import change_match, player_of
from voice_game.games.malin.state import Move
from voice_game.messages import Message

BEGINNER, GUIDED, EXPERT = LEVELS = ("beginner", "guided", "expert")
_BY_SETTING = dict(zip(("first", "easy", "full"), LEVELS, strict=True))
LEVEL = GameOption(
    "malin_level",
    ("auto", *_BY_SETTING),
    Message("malin.level"),
    per_child=True,
)
# A slip costs more than a good answer earns, so guessing gets nowhere.
_GOOD, _SLIP, _READY = 1, -2, 7


def level_of(context: TurnContext, player: Player) -> str:
    return known_level(context, player, fixed_level(player)) or BEGINNER


def fixed_level(player: Player) -> str | None:
    return _BY_SETTING.get(player.profile.options.get(LEVEL.key, ""))


def listener(context: TurnContext) -> Player:
    """Whom this turn is told for: its player, or else the child at the lowest level."""
    if (player := player_of(context)) in context.children:
        return player
    return min(context.children, key=lambda child: LEVELS.index(level_of(context, child)))


def turn_level(context: TurnContext) -> str:
    return level_of(context, listener(context))


def change_level(context: TurnContext) -> Flow[None]:
    player = listener(context)
    prompt = say("malin_level", player=player.id, options=LEVELS)
    yield from ask_level(context, player, prompt, LEVELS)
    _set_mastery(context, player, 0)
    change_match(context, turn=Move())


def note_answer(context: TurnContext, *, good: bool) -> None:
    player = listener(context)
    mastery = _mastery(context, player) + (_GOOD if good else _SLIP)
    _set_mastery(context, player, max(0, mastery))


def offer_next_levels(context: TurnContext) -> Flow[None]:
    """A child who says no is asked again only once they have earned it afresh."""
    for child in context.children:
        following = LEVELS[LEVELS.index(level_of(context, child)) + 1 :]
        if not following or fixed_level(child) or _mastery(context, child) < _READY:
            continue
        offer = say(f"malin_ready_{following[0]}", player=child.id)
        wanted = yield from agrees(context, "next-level", child, offer, "no")
        context.allow_oops()
        _set_mastery(context, child, 0)
        if wanted:
            set_level(context, child, following[0])
        yield say("malin_moved_up" if wanted else "malin_stayed")


def _mastery(context: TurnContext, player: Player) -> int:
    return context.evening.memory.mastery.get(f"malin:{player.key}", 0)


def _set_mastery(context: TurnContext, player: Player, mastery: int) -> None:
    context.remember(mastery={**context.evening.memory.mastery, f"malin:{player.key}": mastery})
