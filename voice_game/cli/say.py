"""`say`: a text as the narrator would speak it."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing

from voice_game.app.household import Household, household_for
from voice_game.app.saying import sayable, spoken
from voice_game.audio.files import FORMATS, write_sound
from voice_game.audio.samples import Clip
from voice_game.audio.sound_card import SoundCard
from voice_game.cli.native_output import native_messages_hidden
from voice_game.errors import GameError
from voice_game.messages import Message


def say(arguments: Namespace) -> None:
    out, text = arguments.out, " ".join(arguments.text)
    if out and (out.suffix.lower().lstrip(".") not in FORMATS or not out.parent.is_dir()):
        raise GameError(Message("cli.say_out", out=out))
    sayable(text)  # Text that cannot be said is refused before any download.
    household = household_for(arguments, plays_voices=False)
    household.tell_notices()
    household.engines.fetch_missing_models()
    if out:
        write_sound(out, spoken(household, text))
        return
    play_aloud(household, lambda: spoken(household, text), Message("cli.or_add_out"))


def play_aloud(household: Household, sound: Callable[[], Clip], other_cure: str = "") -> None:
    settings = household.settings
    with (
        native_messages_hidden(),
        closing(SoundCard(settings.microphone, settings.speaker)) as card,
    ):
        card.close_microphone()
        if not card.has_speaker:
            raise GameError(Message("cli.no_speaker_to_say", other_cure=other_cure))
        clip = sound()
        card.playback.add(clip.at(card.speaker_rate) * settings.volume)
        deadline = time.monotonic() + clip.seconds + 5
        while card.playback.busy and time.monotonic() < deadline:
            card.read()
        if card.playback.busy:
            raise GameError(Message("cli.speaker_stopped", other_cure=other_cure))
