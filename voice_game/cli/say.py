"""`say`: a text as the narrator would speak it."""

import time
from argparse import Namespace
from contextlib import closing

import numpy as np

from voice_game.audio.files import FORMATS, write_sound
from voice_game.audio.samples import Clip, silence
from voice_game.audio.sound_card import SoundCard
from voice_game.cli.household import Household, household_for
from voice_game.cli.native_output import native_messages_hidden
from voice_game.cli.output import tell_adult
from voice_game.errors import GameError
from voice_game.languages.wording import Words
from voice_game.speaking.director import Director

LONGEST_TEXT = 2_000
_MARGIN_SECONDS = 0.25  # Speakers and players swallow the very start and end.


def say(arguments: Namespace) -> None:
    out, text = arguments.out, " ".join(arguments.text)
    if out and (out.suffix.lower().lstrip(".") not in FORMATS or not out.parent.is_dir()):
        raise GameError(f"The speech cannot go to {out}; give a .wav in a folder that exists.")
    _words_of(text)  # Refused before any download.
    household = household_for(arguments, plays_voices=False)
    household.tell_notices()
    household.engines.fetch_missing_models()
    if out:
        write_sound(out, spoken(household, text))
        return
    settings = household.settings
    with (
        native_messages_hidden(),
        closing(SoundCard(settings.microphone, settings.speaker)) as card,
    ):
        card.close_microphone()
        if not card.has_speaker:
            raise GameError("There is no speaker to say it on; connect one, or add --out FILE.wav.")
        clip = spoken(household, text)
        card.playback.add(clip.at(card.speaker_rate) * settings.volume)
        deadline = time.monotonic() + clip.seconds + 5
        while card.playback.busy and time.monotonic() < deadline:
            card.read()
        if card.playback.busy:
            raise GameError("The speaker stopped; plug it in again, or add --out FILE.wav.")


def spoken(household: Household, text: str) -> Clip:
    words = _words_of(text)
    with closing(household.engines.narrator()) as narrator:
        clip = Director(narrator, household.settings.speed).render(words)
        if not clip.samples.any():
            cause = " ".join(narrator.notices) or "No voice is installed; run `voice-game setup`."
            raise GameError(f"Nothing could be said. {cause}")
        for notice in narrator.notices:
            tell_adult(notice)
    margin = silence(_MARGIN_SECONDS, clip.rate)
    return Clip(np.concatenate([margin, clip.samples, margin]), clip.rate)


def _words_of(text: str) -> Words:
    if len(text) > LONGEST_TEXT:
        raise GameError(f"That text is over {LONGEST_TEXT} characters; give a shorter one.")
    # Bytes that were no text in the terminal's encoding arrive as lone surrogates.
    words = Words(" ".join(text.encode(errors="ignore").decode().split()), private=True)
    if not words.sentences:
        raise GameError("That text has no word to say; give one with letters or digits.")
    return words
