"""Whether this computer renders a slow voice fast enough to keep up with an evening."""

import time
from pathlib import Path

import numpy as np

from voice_game.log import logged
from voice_game.speaking.voice import rendering_threads

# Seconds to render a second of speech. The narrator speaks for about half of an evening.
MOST_COST = 2.0
_REFERENCE_GFLOPS = 39.0  # What `estimated_cost` finds on a core where Kokoro costs 1.
_SIZE = 64  # Larger products are spread over threads.


def estimated_cost() -> float:
    """From this processor's arithmetic alone: good enough to spare a hopeless download."""
    matrix, began, products = np.ones((_SIZE, _SIZE), np.float32), time.thread_time(), 0
    while (seconds := time.thread_time() - began) < 0.1:
        for _ in range(100):
            np.matmul(matrix, matrix)
        products += 100
    gflops = 2 * _SIZE**3 * products / seconds / 1e9
    return _REFERENCE_GFLOPS / gflops / rendering_threads()


def recorded_cost(models: Path, voice: str) -> float:
    """Zero until it has been measured."""
    if (path := _record(models, voice)).exists():
        with logged("A voice's speed cannot be read", OSError, ValueError):
            return float(path.read_bytes())
    return 0


def record_cost(models: Path, voice: str, cost: float) -> None:
    with logged("A voice's speed cannot be recorded", OSError):
        models.mkdir(parents=True, exist_ok=True)
        _record(models, voice).write_bytes(b"%.2f" % cost)


def is_too_slow(models: Path, voice: str) -> bool:
    slow = recorded_cost(models, voice) > MOST_COST
    return slow and not _choice(models, voice).exists()


def use_however_slow(models: Path, voice: str) -> None:
    with logged("The choice of a slow voice cannot be recorded", OSError):
        models.mkdir(parents=True, exist_ok=True)
        _choice(models, voice).touch()


def _record(models: Path, voice: str) -> Path:
    return models / f"{voice}.cost"


def _choice(models: Path, voice: str) -> Path:
    return models / f"{voice}.overnight"
