"""The one exception that reaches a parent."""

from typing import cast

from voice_game.messages import Message


class GameError(Exception):
    """A failure whose message is one sentence naming the cause and the cure."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = cast(Message, message)
