"""Any text, as the narrator would speak it."""

from contextlib import closing

import numpy as np

from voice_game.app.household import Household
from voice_game.audio.samples import Clip, silence
from voice_game.errors import GameError
from voice_game.languages.wording import Words
from voice_game.messages import Message, sentences
from voice_game.output import tell_adult
from voice_game.speaking.director import Director

LONGEST_TEXT = 2_000
_MARGIN_SECONDS = 0.25  # Speakers and players swallow the very start and end.


def spoken(household: Household, text: str) -> Clip:
    words = sayable(text)
    with closing(household.engines.narrator()) as narrator:
        clip = Director(narrator, household.settings.speed).render(words)
        if not clip.samples.any():
            cause = sentences(*narrator.notices) or Message("app.no_voice")
            raise GameError(Message("app.nothing_said", cause=cause))
        for notice in narrator.notices:
            tell_adult(notice)
    margin = silence(_MARGIN_SECONDS, clip.rate)
    return Clip(np.concatenate([margin, clip.samples, margin]), clip.rate)


def sayable(text: str) -> Words:
    if len(text) > LONGEST_TEXT:
        raise GameError(Message("app.text_too_long", most=LONGEST_TEXT))
    # Bytes that were no text in the terminal's encoding arrive as lone surrogates.
    words = Words(" ".join(text.encode(errors="ignore").decode().split()), private=True)
    if not words.sentences:
        raise GameError(Message("app.no_word_to_say"))
    return words
