"""Opens the page in a browser without showing its secret to other users."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from voice_game.launched import LAUNCHER_VARIABLE, PAGE_MARK
from voice_game.log import logged
from voice_game.page.door import Door

_TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m", "browsh"}
# In a child, since `webbrowser` may wait for the browser and lets it write on our terminal.
_OPEN = "import webbrowser; webbrowser.open(input())"


@contextmanager
def opening_browser(url: str, serving: threading.Event) -> Iterator[None]:
    """Anyone can read a command line, so the browser gets a door that leads to `url`."""
    with ExitStack() as stack:
        if LAUNCHER_VARIABLE in os.environ:  # The icon's page shows ours inside its own.
            print(f"{PAGE_MARK}{url}", file=sys.stderr, flush=True)
        elif (environment := _environment()) is not None:
            with logged("The page was not opened", OSError):  # Its address is printed too.
                door = stack.enter_context(Door(url))
                arguments = (door.address, environment, serving)
                threading.Thread(target=_open, args=arguments, daemon=True).start()
        yield


def has_desktop() -> bool:
    screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(screen) or sys.platform in ("darwin", "win32")


def _environment() -> dict[str, str] | None:
    """None if there is no graphical browser to open."""
    environment = dict(os.environ)
    environment.pop("TERM", None)  # With TERM set, `webbrowser` falls back on text-mode browsers.
    chosen = [
        command
        for command in environment.pop("BROWSER", "").split(os.pathsep)
        if command.strip() and Path(command.split()[0]).name not in _TEXT_BROWSERS
    ]
    if chosen:
        return {**environment, "BROWSER": os.pathsep.join(chosen)}
    return environment if has_desktop() else None


def _open(address: str, environment: dict[str, str], serving: threading.Event) -> None:
    serving.wait()
    with logged("The browser did not start", OSError):
        subprocess.run(
            [sys.executable, "-I", "-c", _OPEN],
            env=environment,
            input=address.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the game, not for the family's browser.
            check=False,
        )
