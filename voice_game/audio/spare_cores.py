"""Whether the computer has time to spare for feeding the speaker."""

import os
import sys

import psutil

_WATCHED_SECONDS = 0.05
_LEAST_IDLE_CORES = 0.5


def is_short_of_cores() -> bool:
    """Ask before the workers start, or their loading counts as other programs' work."""
    busy = psutil.cpu_percent(_WATCHED_SECONDS, percpu=True)
    usable = len(busy)
    if sys.platform == "linux":
        usable = len(os.sched_getaffinity(0))
    return usable == 1 or len(busy) - sum(busy) / 100 < _LEAST_IDLE_CORES
