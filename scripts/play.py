"""Set up whatever is missing, then run `voice-game` with these arguments."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
    from scripts.setup.old_python import too_old

    sys.exit(too_old())

from scripts.setup import environment, platforms, system_packages
from scripts.setup.language import set_up_language
from voice_game.languages.system import language_flag
from voice_game.messages import Message, follow_language, worded


def main() -> int:
    follow_language(partial(set_up_language, language_flag()))
    platforms.require_supported()
    system_packages.ensure(system_packages.TO_PLAY, environment.REFUSALS)
    environment.ensure(for_checks=False)
    # The game fetches its own models, since only it knows the family's language.
    command = [str(environment.PYTHON), "-P", "-m", "voice_game", *sys.argv[1:]]
    # Python skips a .pth file that macOS has marked as hidden, as iCloud does inside .venv.
    os.environ["PYTHONPATH"] = str(environment.ROOT)
    if sys.platform != "win32":
        os.execv(command[0], command)
    with subprocess.Popen(command) as game:
        while True:
            try:
                return game.wait()
            except KeyboardInterrupt:  # The game got it too, and is saving.
                continue


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(worded(Message("setup.interrupted")))
