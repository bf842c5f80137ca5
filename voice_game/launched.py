"""What a command that the icon started tells the launcher, in marked lines on standard error."""

import json
import os
import sys

LAUNCHER_VARIABLE = "VOICE_GAME_LAUNCHER"
PAGE_MARK, PERCENT_MARK = "voice-game page: ", "voice-game percent: "
CHECK_MARK = "voice-game check: "


def is_launched() -> bool:
    return LAUNCHER_VARIABLE in os.environ


def report_check(**news: object) -> None:
    """The launcher's page draws the sound check from the latest of each of these."""
    if is_launched():
        print(f"{CHECK_MARK}{json.dumps(news)}", file=sys.stderr, flush=True)


def report_progress(done: float, total: float) -> None:
    """The launcher's page shows this where a terminal would show a progress bar."""
    if is_launched() and total:
        print(f"{PERCENT_MARK}{int(100 * done / total)}", file=sys.stderr, flush=True)
