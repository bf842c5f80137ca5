"""Puts the icon in the system's usual place, and takes it away."""

import io
import json
import os
import shlex
import shutil
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs

from voice_game import assets, folders
from voice_game.errors import GameError
from voice_game.family.adults_language import family_language
from voice_game.languages.language import Language
from voice_game.languages.loading import load_language
from voice_game.launcher import linux, macos, start, windows
from voice_game.launcher.server import STATIC
from voice_game.launcher.supervisor import FIRST_OPENING
from voice_game.log import logged
from voice_game.messages import Message, reason_of

if TYPE_CHECKING:
    from PIL.Image import Image

_RECORD = "launcher.json"  # `start` reads it.
_ICON_PIXELS = 512
_following = threading.Lock()  # The page's requests come on several threads.


def record() -> dict[str, Any]:
    """What the icon starts. It is empty if there is no icon."""
    try:
        return dict(json.loads((_folder() / _RECORD).read_text("utf-8")))
    except (OSError, ValueError):
        return {}


def installed_at() -> Path | None:
    return Path(icon) if (icon := record().get("icon")) else None


def ask_for_first_opening() -> None:
    (_folder() / FIRST_OPENING).touch()


def install(language: Language) -> Path:
    """In place of any earlier one. It keeps to the home and models that are in use now."""
    folder, words, root = _folder(), language.section("launcher"), assets.PACKAGE.parent
    python, command = _python_and_command(root)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        script = Path(shutil.copyfile(start.__file__, folder / "start.py"))
        if (earlier := installed_at()) and earlier.stem == words["name"]:
            _remove_icon()
        icon = _install_icon(python, script, words)
        if icon != earlier:  # Only now, so that a failure does not leave the family with none.
            _remove_icon()
        started = {
            "icon": str(icon),
            "root": str(root),
            "command": command,
            "environment": _environment(),
            "family_language": family_language(),
            "words": {**words, "language": language.code},
        }
        (folder / _RECORD).write_text(json.dumps(started), "utf-8")
    except OSError as error:
        raise _failure(Message("launcher.made"), error) from error
    return icon


def follow_family_language() -> None:
    """Makes this game's icon again, if it has one and the family's language has changed since."""
    with (
        _following,
        logged("The icon keeps its language", GameError, OSError, ValueError, KeyError),
    ):
        made = record()
        command = _python_and_command(assets.PACKAGE.parent)[1]
        if (made.get("command"), made.get("environment")) != (command, _environment()):
            return
        code = family_language()
        if (
            code != made.get("family_language", made["words"]["language"])
            and Path(made["icon"]).exists()
        ):
            install(load_language(code))


def _environment() -> dict[str, str]:
    chosen = {"VOICE_GAME_HOME": folders.home(), "VOICE_GAME_MODELS": folders.models()}
    environment = {name: str(path) for name, path in chosen.items() if os.environ.get(name)}
    return {**environment, "PYTHONPATH": str(assets.PACKAGE.parent)}


def remove() -> bool:
    """Whether there was one. Stories and settings stay."""
    try:
        found = _remove_icon()
        if _folder().exists():
            shutil.rmtree(_folder())
    except OSError as error:
        raise _failure(Message("launcher.removed"), error) from error
    return found


def _folder() -> Path:
    """Not in the home, which a family may erase or share between computers."""
    if folders.is_store_python():  # Explorer would not see it under AppData.
        return Path.home() / ".voice-game-launcher"
    return platformdirs.user_data_path("voice-game-launcher", appauthor=False)


def _python_and_command(root: Path) -> tuple[Path, list[str]]:
    """The Python for the icon, and the command for `voice-game`."""
    play = root / "scripts" / "play.py"
    if not (play.is_file() and Path(sys.prefix).resolve() == (root / ".venv").resolve()):
        return Path(sys.executable), [sys.executable, "-P", "-m", "voice_game"]
    # Not the Python in .venv, which play.py may have to make again after an update.
    return Path(getattr(sys, "_base_executable", sys.executable)), ["", str(play)]


def icon_picture() -> "Image":
    import resvg_py
    from PIL import Image

    drawing = (STATIC / "icon.svg").read_text("utf-8")
    pixels = resvg_py.svg_to_bytes(drawing, width=_ICON_PIXELS, skip_system_fonts=True)
    return Image.open(io.BytesIO(pixels))


def _install_icon(python: Path, script: Path, words: Mapping[str, str]) -> Path:
    picture = icon_picture()
    if sys.platform == "win32":
        return windows.install(python, script, picture, words)
    shell_script = script.with_suffix(".sh")
    text = (
        f"python={shlex.quote(str(python))}\n"
        '[ -x "$python" ] || python=python3  # It has been upgraded.\n'
        f'exec "$python" -I {shlex.quote(str(script))}\n'
    )
    shell_script.write_bytes(os.fsencode(text))
    in_place = macos.install if sys.platform == "darwin" else linux.install
    return in_place(shell_script, picture, words)


def _remove_icon() -> bool:
    icon = installed_at()
    if not icon or not icon.exists():
        return False
    if icon.suffix == ".app":
        shutil.rmtree(icon)
    else:
        icon.unlink()
    return True


def _failure(verb: Message, error: OSError) -> GameError:
    return GameError(
        Message(
            "launcher.unwritable",
            verb=verb,
            reason=reason_of(error),
            path=error.filename or _folder(),
        )
    )
