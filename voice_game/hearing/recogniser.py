"""What a recogniser does. Each one is in `scorers/`, and has a line in models/catalogue.toml."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

from voice_game.audio.samples import Samples
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.errors import GameError
from voice_game.hearing.endpointing import segmenting
from voice_game.hearing.scorers.scores import Scores
from voice_game.messages import Message
from voice_game.worker.engine import Engine


@dataclass(frozen=True)
class Caption:
    text: str = ""
    sure: bool = False
    clear_words: frozenset[str] = frozenset()  # These are sure enough to say back to a child.


@dataclass(frozen=True, eq=False)
class ChildUtterance:
    turn: int
    speech: Samples  # This is all that was said so far, which `stream` has been given too.
    vocabulary: Vocabulary
    whole: bool = False  # An option then counts only if it is all that was said.
    added_seconds: float = 0.0  # A second hearing has this much more sound around the voice.


def damaged(folder: Path | str) -> GameError:
    return GameError(Message("hearing.model_damaged", folder=folder))


class Recogniser(Engine, Protocol):
    """It runs in a worker, and gives numbers but no verdict. All sound is at the hearing rate."""

    streams: ClassVar[bool] = False  # It wants an answer while that is still being spoken.

    def prepare(self, vocabulary: Vocabulary) -> None:
        """Do any work that the coming answer would otherwise wait for."""
        return

    def stream(self, turn: int, samples: Samples, vocabulary: Vocabulary) -> bool:
        """Take in more of an answer, and say whether the transcript so far holds one."""
        return False

    def score(self, utterance: ChildUtterance, *, thorough: bool) -> Scores:
        """A `thorough` pass is asked for only after a quick one whose scores were provisional."""

    def caption(self, speech: Samples, language: str) -> Caption: ...

    def example(self, speech: Samples) -> bytes:
        """The speech as an example of a child's own word, or nothing if it cannot be one."""
        return b""

    def find_speech(self, samples: Samples) -> list[Samples]:
        return segmenting.find_speech(samples)
