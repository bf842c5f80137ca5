"""Text from bytes, however a family's editor or terminal encoded it."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def text_from(data: bytes) -> str | None:
    """None if `data` is not text. A byte-order mark is dropped."""
    from charset_normalizer import from_bytes

    # With no threshold, a file that is all rulers or symbols is not turned down as a mess.
    matches = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False
    )
    # `best()` goes by letter frequencies, and misreads one short line in thirty.
    return max((text for text in map(str, matches) if "\0" not in text), key=_fit, default=None)


def _fit(text: str) -> tuple[int, int]:
    """A wrong reading either swallows ASCII characters or splits an accented one in two."""
    return len(text.encode("ascii", "ignore")), -len(text)
