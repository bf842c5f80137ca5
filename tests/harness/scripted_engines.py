"""A recogniser and a voice that need no model and take no time.

household = scripted(household_for(...), recogniser := ScriptedRecogniser())
recogniser.will_hear("the bear")  # Then let the room say babbled("the bear").
"""

import zlib
from dataclasses import replace

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Clip
from voice_game.hearing.recogniser import Caption, Recogniser
from voice_game.hearing.scorers.scores import Matches
from voice_game.hearing.scorers.whisper.babble import bare_syllables
from voice_game.hearing.wording import answers_in, words_of
from voice_game.speaking.voice import Voice, polished

LETTERS_PER_SECOND = 14
_CONFIDENCES = {"sure": 1.0, "likely": 0.6, "none": 0.1}
_SYLLABLES = bare_syllables(24)


def babbled(text, speed=1.0):
    """Syllables that a voice detector takes for speech, lasting about as long as the text would."""
    length = round(max(0.5, len(text) / LETTERS_PER_SECOND) / speed * HEARING_RATE)
    chance = np.random.default_rng(zlib.crc32(text.encode()))
    picks = chance.integers(len(_SYLLABLES), size=length // min(map(len, _SYLLABLES)) + 1)
    return polished(Clip(np.concatenate([_SYLLABLES[n] for n in picks])[:length], HEARING_RATE))


class ScriptedVoice(Voice):
    title = "scripted voice"
    needs_model = False

    def __init__(self):
        self.rendered = []

    @classmethod
    def load(cls, setup):
        return cls()

    def render(self, text, speed):
        self.rendered.append(text)
        return babbled(text, speed)


class ScriptedRecogniser(Recogniser):
    """Hears what it was last told in any speech, until it is told something else."""

    title = "scripted recogniser"

    def __init__(self, text=""):
        self.will_hear(text)

    @classmethod
    def load(cls, setup):
        return cls((setup.folders[0] / "heard.txt").read_text(encoding="utf-8"))

    def will_hear(self, text, certainty="sure"):
        self._text, self._certainty = text, certainty

    def score(self, utterance, *, thorough):
        found = answers_in(words_of(self._text), utterance.vocabulary, utterance.whole)
        return Matches((), tuple(found[-1:]), _CONFIDENCES[self._certainty])

    def caption(self, speech, language):
        return Caption(self._text, bool(self._text) and self._certainty == "sure")


def scripted(household, recogniser=None, voice=None):
    """The same household, with these engines in place of real ones. `replace` keeps them."""
    given = {
        "given_recogniser": recogniser or ScriptedRecogniser(),
        "given_voice": voice or ScriptedVoice(),
    }

    class ScriptedHousehold(type(household)):
        @property
        def engines(self):
            return replace(super().engines, **given)

    return ScriptedHousehold(**vars(household))
