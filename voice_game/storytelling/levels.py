"""How much to ask of a child: to finish a sentence, to answer a question, or why and how."""

from typing import get_args

from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.profile import Telling
from voice_game.conversation.steps import Told

_LEVELS: tuple[Telling, ...] = get_args(Telling)
_STEPS = 3  # In each level, so that one sentence does not change it.
_FIRST = _STEPS + 1
_TALKATIVE_SECONDS = 2.5  # This much voice is about six of a small child's words.


def level_of(context: TurnContext, child: Player) -> Telling:
    return child.profile.telling or _LEVELS[_talkativeness(context, child) // _STEPS]


def follow(context: TurnContext, child: Player, told: Told) -> None:
    if told.by == "key" and not told.voiced_seconds:
        return
    now = _talkativeness(context, child)
    if told.outcome in ("silence", "command", "other"):
        change = -2
    elif told.voiced_seconds >= _TALKATIVE_SECONDS:
        change = 1
    elif told.outcome == "brief":  # One word is all that finishing a sentence needs.
        change = -1 if now >= _STEPS else 1
    else:
        change = (now < _FIRST) - (now > _FIRST)
    after = min(max(now + change, 0), len(_LEVELS) * _STEPS - 1)
    context.remember(talkativeness={**context.evening.memory.talkativeness, child.key: after})


def _talkativeness(context: TurnContext, child: Player) -> int:
    return context.evening.memory.talkativeness.get(child.key, _FIRST) % (len(_LEVELS) * _STEPS)
