"""Renders the sound effects into sounds/. The same recipes always give the same sound."""

import argparse
import sys
from pathlib import Path

import soundfile

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.foley import animals, bedroom, cues, pictures
from scripts.foley.mastering import mastered
from scripts.foley.waves import RATE
from voice_game.assets import SOUNDS

RECIPES = {**animals.RECIPES, **bedroom.RECIPES, **cues.RECIPES, **pictures.RECIPES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: every sound")
    parser.add_argument("--into", type=Path, default=SOUNDS, metavar="FOLDER")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in RECIPES]:
        parser.error(f"no sound is called {unknown[0]}; choose from {', '.join(sorted(RECIPES))}")
    try:
        arguments.into.mkdir(parents=True, exist_ok=True)
        for name in arguments.names or RECIPES:
            path = arguments.into / f"{name}.flac"
            soundfile.write(path, mastered(RECIPES[name]()), RATE, subtype="PCM_16")
    except (OSError, soundfile.LibsndfileError):
        parser.error(f"cannot write in {arguments.into}; give another folder with --into")


if __name__ == "__main__":
    main()
