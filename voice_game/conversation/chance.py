"""Chance as a value, so that a saved game carries its own future."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Chance:
    """Hashing gives the same draws on every Python version, which `random` does not promise."""

    seed: int
    used: int = 0

    def below(self, limit: int) -> tuple[int, "Chance"]:
        digest = hashlib.blake2b(f"{self.seed}:{self.used}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % limit, Chance(self.seed, self.used + 1)

    def pick(self, items: Sequence[T]) -> tuple[T, "Chance"]:
        index, chance = self.below(len(items))
        return items[index], chance

    def shuffle(self, items: Sequence[T]) -> tuple[tuple[T, ...], "Chance"]:
        result, chance = list(items), self
        for last in range(len(result) - 1, 0, -1):
            other, chance = chance.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return tuple(result), chance
