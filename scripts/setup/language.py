"""Which language set-up speaks. Standard library only."""

import os
import subprocess
from contextlib import suppress
from functools import cache

from scripts.setup.environment import PYTHON, ROOT
from voice_game.languages.system import system_language
from voice_game.messages import ENGLISH, has_messages

_ASK = "import voice_game.family.adults_language as asked; print(asked.family_language())"


@cache
def set_up_language(chosen: str | None = None) -> str:
    """`chosen` is the value of `--language`."""
    code = chosen or _language_in_settings() or system_language()
    return code if has_messages(code) else ENGLISH


def _language_in_settings() -> str:
    """Reading them takes libraries, which are there if this is an update."""
    with suppress(OSError):  # There is no environment yet.
        environment = {**os.environ, "PYTHONPATH": str(ROOT)}
        command = [str(PYTHON), "-P", "-c", _ASK]
        answer = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        return answer.stdout.decode(errors="replace").strip()
    return ""
