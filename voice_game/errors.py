"""The one exception that reaches a parent."""


class GameError(Exception):
    """A failure whose message is one sentence naming the cause and the cure."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
