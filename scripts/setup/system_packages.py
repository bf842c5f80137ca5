"""The libraries and programs that come from the operating system. Standard library only."""

import ctypes.util
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from voice_game.messages import Message, worded

Needs = dict[str, Callable[[], object]]  # A Debian package, and how to tell that it is there.

TO_PLAY: Needs = {
    "python3-venv": lambda: importlib.util.find_spec("ensurepip"),
    "libportaudio2": lambda: ctypes.util.find_library("portaudio"),
    "espeak-ng": lambda: shutil.which("espeak-ng"),
    # The titles on covers and films need a font. A desktop has fonts of its own.
    "fonts-dejavu-core": lambda: any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")),
}
TO_CHECK: Needs = {
    **TO_PLAY,
    "pulseaudio": lambda: shutil.which("pulseaudio"),
    "pulseaudio-utils": lambda: shutil.which("parec"),
    "libasound2-plugins": lambda: any(
        any(Path("/usr").glob(f"{place}/alsa-lib/*_pcm_pulse.so")) for place in ("lib*", "lib/*")
    ),
    "chromium": lambda: shutil.which("chromium") or shutil.which("chromium-browser"),
}
TO_CHECK_IN_FULL: Needs = {
    "firefox-esr": lambda: shutil.which("firefox-esr") or shutil.which("firefox"),
    # WebKitGTK stands in for an iPhone, and needs a screen and GStreamer's PulseAudio plugin.
    "gir1.2-webkit2-4.1": lambda: any(Path("/usr/lib").glob("*/gi*/WebKit2-4.1.typelib")),
    "python3-gi": lambda: Path("/usr/lib/python3/dist-packages/gi").is_dir(),
    "gstreamer1.0-plugins-good": lambda: any(Path("/usr/lib").glob("*/gst*/libgstpulseaudio.so")),
    "xvfb": lambda: shutil.which("xvfb-run"),
    "xauth": lambda: shutil.which("xauth"),
    "libglib2.0-bin": lambda: shutil.which("gio"),
    "desktop-file-utils": lambda: shutil.which("desktop-file-validate"),
}
TO_PACKAGE: Needs = {
    "python3-venv": TO_PLAY["python3-venv"],
    "nsis": lambda: shutil.which("makensis"),
}
TO_RUN_WINE: Needs = {
    "wine": lambda: shutil.which("wine"),
    "wine64": lambda: shutil.which("wineserver"),
    "binutils": lambda: shutil.which("ld"),
}


def can_run_wine() -> bool:
    return platform.machine() == "x86_64" and bool(shutil.which("apt-get"))


def ensure(needs: Needs, refusals: Path) -> None:
    """Install what is missing, or name it. A "no" is noted in `refusals` and not asked again."""
    if sys.platform != "linux":  # Wheels bring PortAudio, and the system has its own voice.
        return
    missing = [package for package, is_there in needs.items() if not is_there()]
    if not missing:
        return
    names = " ".join(missing)
    if not shutil.which("apt-get"):
        print(worded(Message("setup.install_yourself", names=names)), file=sys.stderr)
        return
    refused = refusals.is_file() and refusals.read_text() == names
    if refused or not _install(missing, refusals):
        print(worded(Message("setup.still_missing", names=names)), file=sys.stderr)


def _install(packages: list[str], refusals: Path) -> bool:
    prefix = ["env", "DEBIAN_FRONTEND=noninteractive"]
    if sys.platform == "linux" and os.geteuid() != 0:
        if not (shutil.which("sudo") and sys.stdin.isatty()):
            return False
        question = Message("setup.ask_for_sudo", packages=list(packages))
        if input(worded(question)).strip().lower() not in ("", "y", "yes", "o", "oui"):
            refusals.parent.mkdir(exist_ok=True)
            refusals.write_text(" ".join(packages))
            return False
        prefix = ["sudo", *prefix]
    print(worded(Message("setup.installing", packages=list(packages))), file=sys.stderr)
    install = ["install", "--yes", "--no-install-recommends", *packages]
    for action in (["update"], install):
        command = [*prefix, "apt-get", "-qq", *action]
        result = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False)
    return result.returncode == 0
