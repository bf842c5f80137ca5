"""A new Windows under Wine, for a user whose name has an accent and a space."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.windows.runtime import CACHE, conda_packages

_USER = "Zoé Martin"
_NATIVE = "ucrtbase,msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140"
# Without these, Wine offers downloads, writes to the real menus and opens the real browser.
_DISABLED = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winebrowser.exe"
# Nor is a real sound card to be used.
_SOUND = "winepulse.drv,winealsa.drv"
_OWN_VARIABLES = ("VOICE_GAME_", "PYTHON", "WINE", "XDG_", "DISPLAY", "WAYLAND_", "LANGUAGE")


class Wine:
    def __init__(self, folder: Path) -> None:
        self.drive = folder / "prefix" / "drive_c"
        self.user = self.drive / "users" / _USER
        # Where the game keeps them when the user's name has an accent.
        self.models = self.drive / "ProgramData" / "voice-game" / "models"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_OWN_VARIABLES)}
        self.environment = inherited | {
            "HOME": str(folder),  # Wine links its Documents and Desktop to those in here.
            "USER": _USER,
            "LC_ALL": "C.UTF-8",
            "PYTHONIOENCODING": "utf-8",
            "HF_HUB_ETAG_TIMEOUT": "300",  # Wine is slow, and Windows refuses a huge timeout.
            "KMP_AFFINITY": "disabled",  # Wine 8 cannot tell OpenMP how the cores are laid out.
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": f"{_NATIVE}=n,b;{_DISABLED},{_SOUND}=d",
        }

    def path(self, path: Path) -> str:
        """As Windows would write it."""
        on_c = path.is_relative_to(self.drive)
        written = f"C:/{path.relative_to(self.drive)}" if on_c else f"Z:{path}"
        return written.replace("/", "\\")

    def start(self, *command: str | Path, folder: Path | None = None) -> "subprocess.Popen[str]":
        """Windows' Python does not start under Wine unless its streams are pipes."""
        words = [self.path(word) if isinstance(word, Path) else word for word in command]
        return subprocess.Popen(
            ["wine", *words],
            env=self.environment,
            cwd=folder or self.user,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *command: str | Path, seconds: float = 3_600) -> str:
        """Returns what it printed, or exits with that if it fails."""
        process = self.start(*command)
        output, _ = process.communicate(timeout=seconds)
        if process.returncode:
            sys.exit(f"{output}\n{command} ended with status {process.returncode}.")
        return output

    def boot(self) -> None:
        self.drive.parent.mkdir()
        # Wine's services stay, and would hold open the pipes of whichever program began them.
        for command in (
            ["wineserver", "-p"],
            ["wine", "wineboot"],
            ["wine", "winecfg", "-v", "win10"],
        ):
            subprocess.run(
                command,
                env=self.environment,
                check=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        for font in Path("/usr/share/fonts").rglob("DejaVu*.ttf"):  # Wine brings no fonts.
            shutil.copy(font, self.drive / "windows" / "Fonts")
        system = self.drive / "windows" / "system32"
        shutil.copyfile(conda_packages("wine")["ucrt"] / "ucrtbase.dll", system / "new.dll")
        (system / "new.dll").replace(system / "ucrtbase.dll")
        if not (library := system / "bcryptprimitives.dll").exists():
            _link_random_numbers(library)

    def shut_down(self) -> None:
        """Ends the programs of this prefix alone."""
        for action in ("--kill", "--wait"):
            subprocess.run(["wineserver", action], env=self.environment, check=False)


@contextmanager
def fresh_windows() -> Iterator[Wine]:
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE, prefix="wine-") as folder:
        wine = Wine(Path(folder))
        try:
            wine.boot()
            yield wine
        finally:
            wine.shut_down()


def _link_random_numbers(library: Path) -> None:
    """Libraries written in Rust ask for a function that Wine 8 has only under another name."""
    exports = library.with_suffix(".def")
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    link = ["ld", "-m", "i386pep", "--dll", "--entry", "0", "-o", library.name, exports.name]
    subprocess.run(link, cwd=library.parent, check=True)
