"""Keeping the computer awake during play, and noticing when it slept anyway."""

import sys
import threading
import time

from voice_game.events import Event, LightChanged
from voice_game.log import logged

_BEAT_SECONDS = 0.25
_SUSPEND_SECONDS = 5.0


def clock_through_sleep() -> float:
    """Counts time spent suspended, and ignores changes to the date."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class SuspendWatcher:
    """A thread of its own keeps the beat, so that a slow disk is not taken for a suspend."""

    def __init__(self, *, screen_on: bool = False) -> None:
        """`screen_on` until the lights go out, since a locked screen takes Stop and the keys."""
        self._screen_on, self._dark = screen_on, threading.Event()
        self._beat = clock_through_sleep()
        self._missed = False
        self._closing = threading.Event()
        self._threads = [
            threading.Thread(target=job, daemon=True) for job in (self._keep_beat, self._hold_awake)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def was_suspended(self) -> bool:
        self._missed = self._missed or clock_through_sleep() - self._beat > _SUSPEND_SECONDS
        return self._missed

    def read(self, event: Event) -> None:
        if event == LightChanged("dark"):
            self._dark.set()

    def close(self) -> None:
        self._dark.set()
        self._closing.set()
        for thread in self._threads:
            thread.join(1)

    def _keep_beat(self) -> None:
        while not self._closing.wait(_BEAT_SECONDS) and not self.was_suspended:
            self._beat = clock_through_sleep()

    def _hold_awake(self) -> None:
        if self._closing.wait(2):  # The greeting comes first.
            return
        # The game can be played without this.
        with logged("The computer was not kept awake", Exception):
            from wakepy import keep

            with keep.running(on_fail="pass"):
                if self._screen_on:
                    with keep.presenting(on_fail="pass"):
                        self._dark.wait()
                self._closing.wait()
