"""Set up whatever is missing, then run `voice-game` with these arguments."""

import os
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
    sys.exit("This game needs Python 3.11 or newer; get it from python.org.")

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts import environment, system_packages


def main() -> int:
    system_packages.ensure(system_packages.TO_PLAY, environment.REFUSALS)
    environment.ensure(for_checks=False)
    # The game fetches its own models, since only it knows the family's language.
    command = [str(environment.PYTHON), "-P", "-m", "voice_game", *sys.argv[1:]]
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
        sys.exit("Set-up was interrupted; run the same command to carry on.")
