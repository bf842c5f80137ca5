"""A reply whose messages are in the adults' language."""

from starlette.responses import JSONResponse

from voice_game.messages import worded


class WordedJSON(JSONResponse):
    def render(self, content: object) -> bytes:
        return super().render(_worded_throughout(content))


def _worded_throughout(content: object) -> object:
    if isinstance(content, dict):
        return {key: _worded_throughout(value) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return list(map(_worded_throughout, content))
    return worded(content) if isinstance(content, str) else content
