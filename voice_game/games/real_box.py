"""The setting of a family who play with a real box, which more than one game follows."""

from voice_game.conversation.context import TurnContext
from voice_game.conversation.game import GameOption
from voice_game.messages import Message

REAL_BOX = GameOption("real_box", ("no", "yes"), Message("settings.real_box"))


def uses_real_box(context: TurnContext) -> bool:
    return context.setup.options.get(REAL_BOX.key) == "yes"
