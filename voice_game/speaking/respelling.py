"""Giving the voice another spelling of the words that it gets wrong."""

import re
from collections.abc import Iterable, Mapping


def any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Finds these as whole words in any case, the longest first."""
    choices = "|".join(map(re.escape, sorted(filter(None, phrases), key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)", re.IGNORECASE)


class Respelling:
    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._spellings = {written.lower(): str(said) for written, said in spellings.items()}
        self._written = any_of(self._spellings)

    def __call__(self, text: str) -> str:
        return self._written.sub(
            lambda found: self._spellings.get(found[0].lower(), found[0]), text
        )
