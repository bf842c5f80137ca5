"""The one exception that reaches a parent."""

from voice_game.messages import Message


class GameError(Exception):
    """A failure whose message is one sentence naming the cause and the cure."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
