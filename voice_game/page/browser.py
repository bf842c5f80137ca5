"""Opens the page in a browser without showing its secret to other users."""

import html
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from voice_game.launched import LAUNCHER_VARIABLE, PAGE_MARK
from voice_game.log import logged

# The launcher sets this to its own origin, and shows our page in its own when it sees the mark.
_TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m", "browsh"}
# In a child, since `webbrowser` may wait for the browser and lets it write on our terminal.
_OPEN = "import sys, webbrowser; webbrowser.open(sys.argv[1])"


@contextmanager
def opening_browser(url: str, serving: threading.Event) -> Iterator[None]:
    """Anyone can read a command line, so the browser gets a private file that leads to `url`."""
    with ExitStack() as stack:
        if LAUNCHER_VARIABLE in os.environ:
            print(f"{PAGE_MARK}{url}", file=sys.stderr, flush=True)
        elif (environment := _environment()) is not None:
            with logged("The page was not opened", OSError):  # Its address is printed too.
                door = _write_door(stack, url)
                arguments = (door, environment, serving)
                threading.Thread(target=_open, args=arguments, daemon=True).start()
        yield


def has_desktop() -> bool:
    screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(screen) or sys.platform in ("darwin", "win32")


def _environment() -> dict[str, str] | None:
    """None if there is no graphical browser to open."""
    environment = dict(os.environ)
    environment.pop("TERM", None)  # With it, `webbrowser` falls back on text-mode browsers.
    chosen = [
        command
        for command in environment.pop("BROWSER", "").split(os.pathsep)
        if command.strip() and Path(command.split()[0]).name not in _TEXT_BROWSERS
    ]
    if chosen:
        return {**environment, "BROWSER": os.pathsep.join(chosen)}
    return environment if has_desktop() else None


def _write_door(stack: ExitStack, url: str) -> Path:
    # A browser installed as a snap sees neither /tmp nor hidden folders.
    snaps = Path.home() / "snap"
    parent = snaps.parent if snaps.is_dir() else None
    folder = TemporaryDirectory(prefix="voice-game-", dir=parent, ignore_cleanup_errors=True)
    door, address = Path(stack.enter_context(folder), "table.html"), html.escape(url)
    door.write_text(
        f'<!doctype html><meta http-equiv="refresh" content="0;url={address}">'
        f'<title>voice-game</title><a href="{address}">voice-game</a>',
        encoding="utf-8",
    )
    return door


def _open(door: Path, environment: dict[str, str], serving: threading.Event) -> None:
    serving.wait()
    with logged("The browser did not start", OSError):
        subprocess.run(
            [sys.executable, "-I", "-c", _OPEN, door.as_uri()],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the game, not for the family's browser.
            check=False,
        )
