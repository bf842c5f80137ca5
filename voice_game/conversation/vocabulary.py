"""What the ears listen for in one question, and what they make of an answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Phrases = Mapping[str, tuple[str, ...]]  # An answer's id, and the ways of saying it.


@dataclass(frozen=True)
class Vocabulary:
    language: str  # This is Whisper's code for the language.
    options: Phrases
    commands: Phrases = field(default_factory=dict)
    # The [hearing] section of the language's hearing.toml: carrier phrases, decoys and the like.
    hints: Phrases = field(default_factory=dict)


@dataclass(frozen=True)
class Verdict:
    """`answer` is an option's or a command's id. A "likely" one earns a "Did you say…?"."""

    answer: str | None = None
    certainty: Literal["sure", "likely", "none"] = "none"
    # The child was too far from the microphone to be heard well.
    far: bool = field(default=False, compare=False)
