"""Starts the effect that any voice would bring, while a command is still being ruled out."""

from voice_game.conversation.steps import Effect
from voice_game.hearing.either_language import EitherLanguage
from voice_game.hearing.endpointing.frames import frames_in
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.host.microphone import Frame
from voice_game.host.prompt_player import PromptPlayer

_VOICE_ENDED = frames_in(0.06)
_USUAL_PAUSE = frames_in(ENDPOINTING.any_voice_pause_seconds)
_MOST_STARTS = 3  # The effect's own echo could be taken for a voice again and again.


class EarlyResponse:
    """It ends no turn: a child who goes on stops the effect, and is heard to the end."""

    def __init__(
        self, prompts: PromptPlayer, effect: Effect | None, *, hears_through: bool
    ) -> None:
        """Unless the game `hears_through` its own sound, it first waits out the usual pause."""
        self._prompts, self._effect = prompts, effect
        self._hears_through = hears_through
        self._starts = 0
        self._sounding = False

    def voice_in(self, frame: Frame) -> float:
        return 0.0 if self._sounding and not self._hears_through else frame.voice

    def follow(self, listener: EitherLanguage, *, wanted: bool) -> None:
        pause = _VOICE_ENDED if self._hears_through else _USUAL_PAUSE
        due = wanted and listener.pause >= pause
        if self._sounding and not due:
            self._prompts.take_back()
            self._sounding = False
        elif due and self._effect and not self._sounding and self._starts < _MOST_STARTS:
            self._sounding = self._prompts.begin(self._effect)
            self._starts += self._sounding
