"""Reading each plot's plot.toml, and what the pictures are."""

import tomllib

import msgspec

from voice_game import assets
from voice_game.conversation.tale import Plot, Repertoire


def repertoire() -> Repertoire:
    plots = {
        path.parent.name: msgspec.toml.decode(path.read_bytes(), type=Plot)
        for path in assets.files("plot.toml")
    }
    files = (*assets.files("world.toml"), *assets.files("choices.toml"))
    contents = [tomllib.loads(path.read_text("utf-8")) for path in files]
    return Repertoire(
        plots,
        frozenset(name for each in contents for name in each["characters"]),
        {kind: tuple(names) for each in contents for kind, names in each.get("kinds", {}).items()},
    )
