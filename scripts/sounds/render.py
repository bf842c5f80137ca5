"""Renders the sound effects. A recipe always gives the same sound."""

import argparse
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import soundfile

from scripts.sounds import (
    ambience,
    animals,
    bedroom,
    cues,
    farmyard,
    pictures,
    seaside,
    skies,
    tiles,
    woodland,
)
from scripts.sounds.mastering import mastered, mastered_loop
from scripts.sounds.waves import RATE, Wave
from voice_game.assets import PACKAGE, SOUNDS

# Heard many times an evening, so each has three takes: NAME, NAME.2 and NAME.3.
_FREQUENT = (
    *(animals.cat, animals.hen, animals.dog, bedroom.rustle, bedroom.kiss, bedroom.clown),
    *(bedroom.teddy, bedroom.top, bedroom.bottoms, bedroom.toothbrush, bedroom.slippers),
)
RECIPES: dict[str, Callable[[], Wave]] = {
    **animals.RECIPES, **bedroom.RECIPES, **cues.RECIPES, **pictures.RECIPES, **ambience.RECIPES,
    **seaside.RECIPES, **farmyard.RECIPES, **skies.RECIPES, **woodland.RECIPES, **tiles.RECIPES,
    **{f"{each.__name__}.{take + 1}": partial(each, take) for each in _FREQUENT for take in (1, 2)},
}  # fmt: skip


def rendered(name: str) -> Wave:
    return (mastered_loop if name in ambience.RECIPES else mastered)(RECIPES[name]())


def folder_of(name: str) -> Path:
    if name in tiles.RECIPES:
        return PACKAGE / "games" / "malin" / "sounds"
    for path in PACKAGE.glob("worlds/*/world.toml"):
        world, listed = path.parent.name, tomllib.loads(path.read_text(encoding="utf-8"))
        if name in (world, f"{world}-ambience", *listed["pictures"]):
            return path.parent / "sounds"
    return SOUNDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: every sound")
    parser.add_argument("--into", type=Path, metavar="FOLDER", help="default: where it ships")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in RECIPES]:
        parser.error(f"no sound is called {unknown[0]}; choose from {', '.join(sorted(RECIPES))}")
    for name in arguments.names or RECIPES:
        folder = arguments.into or folder_of(name)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            soundfile.write(folder / f"{name}.flac", rendered(name), RATE, subtype="PCM_16")
        except (OSError, soundfile.LibsndfileError):
            parser.error(f"cannot write in {folder}; give another folder with --into")


if __name__ == "__main__":
    main()
