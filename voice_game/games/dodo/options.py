"""What a parent can set for Tous au dodo."""

from voice_game.conversation.context import TurnContext
from voice_game.conversation.game import GameOption
from voice_game.games.real_box import REAL_BOX
from voice_game.messages import Message

_STORY_TILES = {"normal": 7, "short": 4, "long": 10}

STORY_LENGTH = GameOption("story_length", tuple(_STORY_TILES), Message("dodo.story_length"))
OPTIONS = (
    STORY_LENGTH,
    GameOption("bag", ("bedtime", "fair"), Message("dodo.bag")),
    REAL_BOX,
    GameOption(
        "remember_pictures",
        ("no", "yes"),
        Message("dodo.remember_pictures"),
    ),
    GameOption(
        "draw_level",
        ("auto", "any", "name", "ear"),
        Message("dodo.draw_level"),
        per_child=True,
    ),
)


def uses_fair_bag(context: TurnContext) -> bool:
    return context.setup.options.get("bag") == "fair"


def remembers_pictures(context: TurnContext) -> bool:
    return context.setup.options.get("remember_pictures") == "yes"


def story_tiles(context: TurnContext) -> int:
    return _STORY_TILES[context.setup.options.get(STORY_LENGTH.key, STORY_LENGTH.values[0])]
