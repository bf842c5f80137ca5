"""How one child plays."""

from dataclasses import dataclass, field
from typing import Literal

Answering = Literal["voice", "one-switch", "two-switch", "any-sound"]
Patience = Literal["normal", "more", "unlimited"]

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
    # The games' own, where set.
    options: dict[str, str] = field(default_factory=dict, hash=False)
