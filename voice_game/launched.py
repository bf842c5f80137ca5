"""What a command that the icon started tells the launcher, in marked lines on standard error."""

import os
import sys

LAUNCHER_VARIABLE = "VOICE_GAME_LAUNCHER"
PAGE_MARK, PERCENT_MARK = "voice-game page: ", "voice-game percent: "


def report_progress(done: float, total: float) -> None:
    """The launcher's page shows this where a terminal would show a progress bar."""
    if LAUNCHER_VARIABLE in os.environ and total:
        print(f"{PERCENT_MARK}{int(100 * done / total)}", file=sys.stderr, flush=True)
