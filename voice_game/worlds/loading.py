"""Reading each world's world.toml."""

import tomllib

from voice_game import assets


def worlds() -> dict[str, tuple[str, ...]]:
    """Returns each world's pictures."""
    return {
        path.parent.name: tuple(tomllib.loads(path.read_text("utf-8"))["pictures"])
        for path in assets.files("world.toml")
    }


def picture_answers() -> dict[str, tuple[str, ...]]:
    """For each built-in story tile, the pictures that answer its first question."""
    files = (*assets.files("world.toml"), *assets.files("choices.toml"))
    contents = (tomllib.loads(path.read_text("utf-8"))["choices"] for path in files)
    return {tile: tuple(answers) for each in contents for tile, answers in each.items()}
