import os

from hypothesis import settings


def examples(count):
    """All of them under `check.py --full`, and otherwise the first third."""
    return settings(max_examples=count if os.environ.get("CHECK_IN_FULL") else -(-count // 3))
