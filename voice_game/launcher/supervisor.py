"""Runs one command at a time for the launcher's page, and sees to it that a fault is seen."""

import json
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from voice_game.file_lock import try_to_lock
from voice_game.launcher.command_run import CommandRun
from voice_game.launcher.server import LauncherServer
from voice_game.messages import ENGLISH, follow_language
from voice_game.page.browser import opening_browser

RUNNING = "running"  # A file that is there for as long as the supervisor is.
FIRST_OPENING = "first-opening"  # A file that an installer leaves when there are no models yet.
_OPENED_AGAIN = "opened-again"  # A file by which a second start tells the first.
_TICK_SECONDS = 0.2
_UNSEEN_SECONDS = 5
_UNWATCHED_SECONDS = 150  # A browser wakes a hidden tab only once a minute.


def supervise(folder: Path, command: Sequence[str], words: dict[str, str]) -> None:
    """`command` runs `voice-game`. An empty first word stands for the Python that runs this."""
    python = command[0] or sys.executable.replace("pythonw.exe", "python.exe")
    opened_again = folder / _OPENED_AGAIN
    follow_language(lambda: words.get("language", ENGLISH))
    with open(folder / "lock", "a") as lock:
        if not try_to_lock(lock):
            opened_again.touch()
            while not try_to_lock(lock):  # The first may be just ending.
                if not opened_again.exists():
                    return
                time.sleep(_TICK_SECONDS)
        opened_again.unlink(missing_ok=True)
        (folder / RUNNING).touch()
        try:
            Supervisor([python, *command[1:]], words, folder / FIRST_OPENING).serve(opened_again)
        finally:
            (folder / RUNNING).unlink(missing_ok=True)


def _recorded_words(folder: Path) -> dict[str, str]:
    """The game writes them afresh when the family's language changes."""
    with suppress(OSError, ValueError):  # It is doing so just now.
        return dict(json.loads((folder / "launcher.json").read_text("utf-8"))["words"])
    return {}


class Supervisor:
    def __init__(self, command: Sequence[str], words: dict[str, str], first_opening: Path) -> None:
        self._command, self._first_opening = command, first_opening
        self._server = LauncherServer(self._state, self._start, self._stop, self._choose, words)
        self._turn = threading.Lock()
        self._run = self._new_run("play")
        self._rest_of_set_up: CommandRun | None = None
        self._first_check: CommandRun | None = None
        self._seen: CommandRun | None = None
        self._watched = time.monotonic()

    def serve(self, opened_again: Path) -> None:
        """Until nothing is running, or only the shelf is, and the page has been closed."""
        with ExitStack() as stack:
            stack.enter_context(self._server)
            stack.callback(self._stop)

            def open_page() -> None:
                self._watched = time.monotonic()
                stack.enter_context(opening_browser(self._server.url, self._server.serving))

            open_page()
            calm = time.monotonic()
            while True:
                time.sleep(_TICK_SECONDS)
                self._carry_on_first_opening()
                if opened_again.exists():
                    opened_again.unlink(missing_ok=True)
                    open_page()
                    if not self._is_busy():
                        self._start("play")
                self._server.words |= _recorded_words(opened_again.parent)
                run, now = self._run, time.monotonic()
                if not run.must_be_seen or self._seen is run:
                    calm = now
                    idle = not (self._is_busy() or self._is_setting_up())
                    if idle and now - self._watched > _UNWATCHED_SECONDS:
                        return
                elif now - calm > _UNSEEN_SECONDS:
                    self._seen = run
                    open_page()

    def _new_run(self, activity: str) -> CommandRun:
        if activity in ("play", "phone", "check") and self._first_opening.exists():
            activity = "fetch"
        return CommandRun(self._command, activity, self._server.origin)

    def _carry_on_first_opening(self) -> None:
        """The first models, the sound check, and then the other models while nobody plays."""
        with self._turn:
            if _has_fetched(self._run):
                self._first_opening.unlink(missing_ok=True)
                self._run = self._first_check = self._new_run("check")
            elif self._run is self._first_check and self._run.ended.is_set():
                self._rest_of_set_up, self._first_check = self._new_run("repair"), None

    def _is_setting_up(self) -> bool:
        if self._run is self._first_check or _has_fetched(self._run):
            return True  # The next step is about to begin.
        return bool(self._rest_of_set_up and not self._rest_of_set_up.ended.is_set())

    def _stop_runs(self) -> None:
        """A game carries on with the downloads itself, and needs the processor."""
        for run in filter(None, (self._run, self._rest_of_set_up)):
            run.stop()

    def _is_busy(self) -> bool:
        return self._run.activity != "shelf" and not self._run.ended.is_set()

    def _state(self, visible: bool) -> dict[str, Any]:
        run, self._watched = self._run, time.monotonic()
        # The sound check is about to follow, so no buttons are to flash up.
        state = run.state | ({"ended": False} if _has_fetched(run) else {})
        if visible and state["ended"]:
            self._seen = run
        return state

    def _start(self, activity: str) -> None:
        with self._turn:
            if self._run.activity != activity or self._run.ended.is_set():
                self._stop_runs()
                self._run = self._new_run(activity)

    def _choose(self, role: str, place: int) -> None:
        with self._turn:
            if self._run.save_choice(role, place):
                was_first = self._run is self._first_check
                self._run.stop()
                self._run = self._new_run("check")
                self._first_check = self._run if was_first else self._first_check

    def _stop(self) -> None:
        with self._turn:
            self._stop_runs()


def _has_fetched(run: CommandRun) -> bool:
    return run.activity == "fetch" and run.succeeded
