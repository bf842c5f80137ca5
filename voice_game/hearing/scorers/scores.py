"""The two forms in which a recogniser may give its numbers for one utterance."""

from collections.abc import Mapping
from dataclasses import dataclass

from voice_game.hearing.wording import WordList


@dataclass(frozen=True)
class Odds:
    """These come from a recogniser that weighs every answer, as Whisper does."""

    # Each answer for which there is any evidence has its log odds against "none of these".
    log_odds: Mapping[str, float]
    transcripts: tuple[WordList, ...] = ()  # There is one for each pass so far.
    distance: float = 0.0  # This is 0 beside the microphone, and 1 across a bare room.
    sentence_likeness: float = 0.0  # This is 0 for one word, and 1 for a sentence.
    provisional: bool = False  # A thorough pass could improve on these numbers.


@dataclass(frozen=True)
class Matches:
    """These come from a recogniser that only writes down its best guess, as Vosk does."""

    transcript: WordList
    answers: tuple[str, ...]  # The transcript holds these, in the order in which they were said.
    confidence: float = 0.0  # This is the recogniser's own, from 0 to 1, in the last answer.


Scores = Odds | Matches
