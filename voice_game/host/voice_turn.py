"""Follows the voices at one question, and passes over those that do not answer it."""

from collections.abc import Callable, Sequence

from voice_game.conversation.steps import Ask
from voice_game.conversation.vocabulary import Verdict
from voice_game.hearing.either_language import EitherLanguage
from voice_game.host.chatter import Chatter
from voice_game.host.early_response import EarlyResponse
from voice_game.host.microphone import Frame

_LONGEST_ANSWER_SECONDS = 3.0  # Only the time in which there is a voice counts.
_MOST_IGNORED = 3


class VoiceTurn:
    def __init__(
        self, ask: Ask, new_listener: Callable[[], EitherLanguage], early: EarlyResponse
    ) -> None:
        self.listener = new_listener()
        self._ask, self._new_listener, self._early = ask, new_listener, early
        self._chatter, self._is_chatter = Chatter(), False
        self._ignored = 0

    @property
    def is_buried(self) -> bool:
        """Says whether the answer came in so much other talk that it may be a television's."""
        return self._is_wordy or self._ignored > _MOST_IGNORED

    @property
    def has_died_down(self) -> bool:
        return self._chatter.has_died_down

    @property
    def _is_wordy(self) -> bool:
        return self.listener.voiced_seconds > _LONGEST_ANSWER_SECONDS

    def hear(self, frames: Sequence[Frame]) -> Verdict | None:
        verdict = None
        for frame in frames:
            verdict = verdict or self.listener.feed(frame.samples, self._early.voice_in(frame))
        self._is_chatter = self._ask.brief and self._chatter.follow(self.listener)
        self._early.follow(self.listener, wanted=not self._is_chatter)
        return verdict

    def takes(self, verdict: Verdict) -> bool:
        """Whether it answers the question. If not, listening begins again."""
        sure = verdict.certainty == "sure"
        if self._is_chatter and not sure:
            self._chatter.pass_over()
        elif not self._ask.persistent or (sure and not self._is_wordy):
            return True
        self._ignored += 1
        self.listener = self._new_listener()
        return False
