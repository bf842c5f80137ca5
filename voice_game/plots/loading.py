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
    tables = [tomllib.loads(path.read_text("utf-8")) for path in files]
    return Repertoire(
        plots,
        frozenset(name for table in tables for name in table["characters"]),
        {kind: tuple(names) for table in tables for kind, names in table.get("kinds", {}).items()},
    )
