"""How one child plays."""

from dataclasses import dataclass, field
from typing import Literal

Answering = Literal["voice", "one-switch", "two-switch", "any-sound"]
Patience = Literal["normal", "more", "unlimited"]
Telling = Literal["finish", "question", "why"]

ANIMALS = ("rabbit", "bear", "fox", "mouse", "hedgehog")


@dataclass(frozen=True)
class Profile:
    name: str = ""
    animal: str = ""
    answering: Answering = "voice"
    pace: float = 2.5  # Seconds that a scan rests on each option.
    patience: Patience = "normal"
    press_to_finish: bool = False
    play_voice_back: bool = True
    telling: Telling | None = None  # With None, it follows how much the child says.
    # These are the games' own settings, where a parent has set them.
    options: dict[str, str] = field(default_factory=dict, hash=False)
    said_as: str = ""  # The name, respelt for the voice.
    language: str | None = None  # None stands for the family's language.
