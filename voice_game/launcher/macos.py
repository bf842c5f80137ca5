"""An application in the user's Applications folder, made with macOS's own tools.

It is an AppleScript applet, since macOS never asks a shell script's user for the microphone.
"""

import plistlib
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL.Image import Image

from voice_game.errors import GameError
from voice_game.launcher.supervisor import RUNNING
from voice_game.messages import Message

# It stays open while the game does, since the permission for the microphone is its own.
# Opening an application that is already open sends it `reopen`.
_APPLET = """\
on start_game()
    do shell script {start}
    delay 10
end start_game
on run
    start_game()
end run
on reopen
    start_game()
end reopen
on idle
    if (do shell script {is_running}) is "no" then quit
    return 30
end idle"""


def install(script: Path, picture: Image, words: Mapping[str, str]) -> Path:
    application = Path.home() / "Applications" / f"{words['name']}.app"
    if application.exists():
        raise GameError(Message("launcher.in_the_way", application=application))
    running = shlex.quote(str(script.with_name(RUNNING)))
    source = _APPLET.format(
        start=_quoted(f"/bin/sh {shlex.quote(str(script))} >/dev/null 2>&1 &"),
        is_running=_quoted(f"test -e {running} || echo no"),
    )
    with TemporaryDirectory() as folder:
        made = Path(folder, application.name)
        _run("osacompile", "-s", "-o", str(made), "-e", source)
        resources, plist = made / "Contents" / "Resources", made / "Contents" / "Info.plist"
        picture.save(resources / "applet.icns")
        # Newer systems prefer this catalogue of icons, and the key that names one in it.
        (resources / "Assets.car").unlink(missing_ok=True)
        keys = plistlib.loads(plist.read_bytes())
        keys.pop("CFBundleIconName", None)
        keys |= {
            "CFBundleIdentifier": "local.voice-game.launcher",
            "CFBundleIconFile": "applet",
            "LSUIElement": True,  # It has no window, so stays out of the Dock.
            "NSMicrophoneUsageDescription": words["microphone"],
        }
        plist.write_bytes(plistlib.dumps(keys))
        _run("xattr", "-cr", str(made))  # Finder's attributes would stop it from being signed.
        _run("codesign", "--force", "--sign", "-", str(made))  # The changes broke its signature.
        application.parent.mkdir(exist_ok=True)
        shutil.move(made, application)
    return application


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _run(tool: str, *arguments: str) -> None:
    result = subprocess.run([tool, *arguments], capture_output=True, errors="replace", check=False)
    if result.returncode:
        raise GameError(Message("launcher.tool_failed", tool=tool, cause=result.stderr.strip()))
