"""All that the menu, the settings and the command line need to know of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voice_game.conversation.steps import Flow
from voice_game.messages import Message

if TYPE_CHECKING:
    from voice_game.conversation.context import TurnContext


@dataclass(frozen=True)
class GameOption:
    """A game's own setting.

    One for the family is also a flag of `play`, and one for a child is in their profile.
    """

    key: str
    values: tuple[str, ...]  # The default comes first.
    help: Message
    per_child: bool = False


@dataclass(frozen=True)
class Game:
    name: str
    most_players: int
    table_type: type
    # This puts the game's first state in the evening's `table`.
    set_up: Callable[["TurnContext"], Flow[None]]
    turn: Callable[["TurnContext"], Flow[None]]  # The last turn moves the evening to "after".
    options: tuple[GameOption, ...] = ()
    # This runs once nobody wants another game, before the good night.
    tuck_in: Callable[["TurnContext"], Flow[None]] | None = None
    ends_with_a_story: bool = False
