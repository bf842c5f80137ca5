"""The worlds' data, read straight from their files."""

import tomllib

from voice_game.assets import PACKAGE


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


FOLDERS = {path.parent.name: path.parent for path in sorted(PACKAGE.glob("worlds/*/world.toml"))}
WORLDS = {name: read(folder / "world.toml") for name, folder in FOLDERS.items()}
PICTURES = [picture for world in WORLDS.values() for picture in world["pictures"]]
