"""The steps that the Windows installer and uninstaller ask of the game itself."""

import os
import shutil
import sys
from pathlib import Path

from voice_game import assets, folders
from voice_game.cli.main import main
from voice_game.launcher import installing
from voice_game.provision.installing import is_set_up_at_all, remove_downloads


def add_icon() -> int:
    status = main(["launcher"])
    if not status and not is_set_up_at_all(folders.models()):
        installing.ask_for_first_opening()
    return status


def withdraw(answer: Path) -> None:
    """Takes away the icon and the models, and writes down where the stories are."""
    answer.write_text(str(folders.home()), "utf-16-le")
    # A checkout that has since made the icon its own still needs both.
    if installing.record().get("root") in (None, str(assets.PACKAGE.parent)):
        installing.remove()
        if not os.environ.get("VOICE_GAME_MODELS"):
            remove_downloads(folders.models())


def erase(home: Path) -> None:
    """A folder that the family chose may hold more than the game's files, and so it stays."""
    if home in folders.own_homes():
        shutil.rmtree(home)


def run(step: str, path: str = "") -> int:
    # An icon that a checkout made may lead to a home that the family chose.
    for name, value in installing.record().get("environment", {}).items():
        if name.startswith("VOICE_GAME_"):
            os.environ.setdefault(name, value)
    if step == "add-icon":
        return add_icon()
    {"withdraw": withdraw, "erase": erase}[step](Path(path))
    return 0


if __name__ == "__main__":
    sys.exit(run(*sys.argv[1:]))
