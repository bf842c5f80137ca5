"""The gist of what a child said at story time."""

from dataclasses import dataclass
from typing import Literal

MeaningKind = Literal["story", "upset", "need", "refusal", "question", "unsure"]
# What, beyond its kind, changes the reply: a fear is soothed, pain or a wanted parent calls for a
# grown-up, a tired child is offered good night, and a question about a word is answered.
Concern = Literal["", "fear", "grown-up", "bedtime", "word"]


@dataclass(frozen=True)
class Thing:
    phrase: str  # This is how the narrator says it back: "a cake".
    word: str  # This is the phrase without its article.
    family: str

    @property
    def is_feeling(self) -> bool:
        return self.family.endswith("feeling")


@dataclass(frozen=True)
class Meaning:
    kind: MeaningKind = "unsure"
    sure: bool = False
    thing: Thing | None = None  # What a story names, or what a question asks about.
    concern: Concern = ""
    sombre: bool = False  # Something sad happens in it, so a playful reply would jar.

    @property
    def is_told(self) -> bool:
        """Whether it goes in the story."""
        return self.kind in ("story", "unsure")

    @property
    def is_set_aside(self) -> bool:
        """Only what is surely a need, a refusal or a question is thrown away."""
        return self.kind == "upset" or not (self.is_told or self.sure)
