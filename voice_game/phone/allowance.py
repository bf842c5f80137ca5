"""A token bucket."""

import time


class Allowance:
    def __init__(self, burst: float, each_second: float) -> None:
        self._burst, self._each_second = burst, each_second
        self._left, self._counted = burst, time.monotonic()

    def take(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._each_second)
        self._counted = now
        if self._left < amount:
            return False
        self._left -= amount
        return True
