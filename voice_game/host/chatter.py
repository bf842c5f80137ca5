"""Telling a brother's talk from the word or sound with which a child takes their turn."""

from voice_game.hearing.either_language import EitherLanguage
from voice_game.hearing.endpointing.frames import frames_in

_LONGEST_ANSWER_SECONDS = 1.2  # Only the time in which there is a voice counts.
_SAME_TALK = frames_in(0.5)
_LULL = frames_in(2.5)


class Chatter:
    """It goes by length alone, so a soft voice is taken as quickly as a loud one."""

    def __init__(self) -> None:
        self._since: int | None = None  # This counts the quiet frames since talk was last ignored.

    @property
    def has_died_down(self) -> bool:
        """The talk may have been the child's own, who should not then wait long for a nudge."""
        return self._since is not None and self._since >= _LULL

    def follow(self, listener: EitherLanguage) -> bool:
        """Whether what the listener has so far is talk."""
        if self._since is not None and not listener.began:
            self._since += 1
        goes_on = self._since is not None and self._since < _SAME_TALK
        return goes_on or listener.voiced_seconds > _LONGEST_ANSWER_SECONDS

    def pass_over(self) -> None:
        self._since = 0
