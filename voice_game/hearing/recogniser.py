"""What a recogniser does. Each one is a file here and a line in models/catalogue.toml."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Protocol

from voice_game.audio.samples import Samples
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.errors import GameError
from voice_game.hearing import speech_finder
from voice_game.worker.engine import Engine


@dataclass(frozen=True)
class Caption:
    text: str = ""
    sure: bool = False
    clear_words: frozenset[str] = frozenset()  # Sure enough to be said back to a child.


@dataclass(frozen=True)
class SpokenAnswer:
    turn: int
    speech: Samples  # All that was said so far, which `follow` has been given too.
    vocabulary: Vocabulary
    whole: bool = False  # An option counts only if it is all that was said.
    added_seconds: float = 0.0  # Of sound around the voice, when it is heard a second time.


@dataclass(frozen=True)
class Opinion:
    verdict: Verdict = field(default_factory=Verdict)
    clear: bool = False  # So sure that neither another look nor a longer pause is needed.
    unfinished: bool = False  # It sounded like the start of an answer.
    favourite: str | None = None  # The best answer, unless it is hopeless.
    may_be_cut: bool = False  # Not sure, and so far off that its soft ends may have been lost.
    # If the recogniser could look more closely: its work so far, to be handed back to it.
    progress: object = field(default=None, compare=False)

    def seconded_by(self, other: "Opinion") -> "Opinion":
        """Another recogniser can turn the favourite into a "Did you say…?", but never overrule."""
        agreed = self.favourite is not None and self.favourite == other.verdict.answer
        if agreed and self.verdict.certainty == "none":
            return replace(self, verdict=Verdict(self.favourite, "likely"))
        return self


def damaged(folder: Path | str) -> GameError:
    return GameError(
        f"The speech model in {folder} is missing or damaged; "
        "run `voice-game setup` to fetch it again."
    )


class Recogniser(Engine, Protocol):
    """All sound is at the hearing rate."""

    follows: ClassVar[bool] = False  # Whether it wants an answer while it is being spoken.

    def prepare(self, vocabulary: Vocabulary) -> None:
        """Work that the coming answer would otherwise wait for."""
        return

    def follow(self, turn: int, samples: Samples, vocabulary: Vocabulary) -> bool:
        """Take in more of an answer. True when what was said so far holds one."""
        return False

    def consider(self, answer: SpokenAnswer, progress: object) -> Opinion:
        """The opinion at a pause. `progress` is None, or that of its last opinion of `answer`."""

    def caption(self, speech: Samples, language: str) -> Caption: ...

    def outline(self, speech: Samples) -> bytes:
        """For matching against a child's examples. Empty if it cannot, or for more than a word."""
        return b""

    def find_speech(self, samples: Samples) -> list[Samples]:
        return speech_finder.find_speech(samples)
