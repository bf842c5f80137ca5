"""One run of `voice-game` with no terminal, and what it would have shown in one."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from voice_game.launched import CHECK_MARK, LAUNCHER_VARIABLE, PAGE_MARK, PERCENT_MARK
from voice_game.messages import Message, reason_of, worded

ACTIVITIES = {
    "play": ["--table"],
    "phone": ["--phone"],
    "shelf": ["shelf"],
    "check": ["doctor"],
    "repair": ["setup"],
    "fetch": ["setup", "--first-game"],
}
_REPORTING = ("check", "repair", "fetch")  # The others have a page for their standard output.
_SAVING_SECONDS = 10
_MOST_LINES = 60
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_ENVIRONMENT = {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"}


class CommandRun:
    def __init__(self, command: Sequence[str], activity: str, origin: str) -> None:
        self.activity, self._command = activity, command
        self.ended = threading.Event()
        self._lines: list[str] = []
        self._percent: int | None = None
        self._page = ""
        self._check: dict[str, Any] = {}
        self._stopping = self._failed = self._warned = False
        reports = activity in _REPORTING
        try:
            self._process = subprocess.Popen(
                [*command, *ACTIVITIES[activity]],
                env={**os.environ, **_ENVIRONMENT, LAUNCHER_VARIABLE: origin},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE if reports else subprocess.DEVNULL,
                stderr=subprocess.STDOUT if reports else subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
                creationflags=_NO_WINDOW,
            )
        except OSError as error:
            self._lines, self._failed = (
                [Message("launcher.cannot_run", command=command[0], reason=reason_of(error))],
                True,
            )
            self.ended.set()
        else:
            threading.Thread(target=self._watch, daemon=True).start()

    @property
    def state(self) -> dict[str, Any]:
        ended = self.ended.is_set()
        return {
            "activity": self.activity,
            "ended": ended,
            "stopping": self._stopping and not ended,
            "failed": self._failed,
            "lines": list(map(worded, self._lines[-_MOST_LINES:])),
            "percent": self._percent,
            "check": self._check,
            "page": "" if ended else self._page,
        }

    @property
    def succeeded(self) -> bool:
        return self.ended.is_set() and not (self._failed or self._stopping)

    @property
    def must_be_seen(self) -> bool:
        """It is over, and it failed or told the adult something during the game."""
        return self.ended.is_set() and (self._failed or self._warned)

    def stop(self) -> None:
        """The game stops and saves when its input closes, so also if the launcher is killed."""
        if self.ended.is_set():
            return
        self._stopping = True
        assert self._process.stdin
        self._process.stdin.close()
        if self.ended.wait(_SAVING_SECONDS):
            return
        if sys.platform == "win32":
            ending = ["taskkill", "/T", "/F", "/PID", str(self._process.pid)]
            subprocess.run(ending, check=False, creationflags=subprocess.CREATE_NO_WINDOW)
        else:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self.ended.wait(_SAVING_SECONDS)

    def save_choice(self, role: str, place: int) -> bool:
        """Whether the sound check offered such a device. The usual one is at place 0."""
        offered = self._check.get("devices", {})
        if role not in offered or place > len(offered[role]):
            return False
        name = ["", *offered[role]][place]
        subprocess.run(
            [*self._command, "settings", "--", role, name],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,  # The check that follows names any fault in the settings.
            creationflags=_NO_WINDOW,
        )
        return True

    def _watch(self) -> None:
        reader = threading.Thread(target=self._read, daemon=True)
        reader.start()
        status = self._process.wait()
        reader.join(1)  # A worker that outlives a crashed game keeps the pipe open.
        self._failed = bool(status) and not self._stopping
        if self._failed and status != 1:  # With status 1, it has given its own reason.
            self._lines.append(Message("launcher.crashed", status=status))
        self.ended.set()

    def _read(self) -> None:
        for text in self._process.stdout or self._process.stderr or ():
            line = text.strip()
            if line.startswith(PAGE_MARK):
                self._page = line.removeprefix(PAGE_MARK)
            elif line.startswith(PERCENT_MARK):
                self._percent = int(line.removeprefix(PERCENT_MARK))
            elif line.startswith(CHECK_MARK):
                self._check = {**self._check, **json.loads(line.removeprefix(CHECK_MARK))}
            elif line:
                self._lines.append(line)
                self._percent, self._warned = None, bool(self._page)
