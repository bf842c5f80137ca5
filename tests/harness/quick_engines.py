"""Stand-ins that spare a simulated evening the work that its test is not about."""

from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from unittest.mock import patch

from tests.harness import models
from tests.harness.scripted_engines import ScriptedRecogniser, ScriptedVoice, babbled
from voice_game.audio.echo import Cleaned
from voice_game.audio.samples import Clip, decibels, faded
from voice_game.hearing.endpointing.vad import VoiceDetector
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.scorers.scores import Odds
from voice_game.hearing.scorers.whisper.recogniser import WhisperRecogniser
from voice_game.host import microphone
from voice_game.provision.installed import model_folders

BRIEF_SECONDS = 0.2
NOISE_DB = -60


@cache
def shared_whisper():
    models.fetch()
    return WhisperRecogniser(model_folders(models.MODELS, "whisper", "en"))


class SparingRecogniser(ScriptedRecogniser):
    """Real Whisper, loaded once for all tests, except while it has been told what to hear."""

    def __init__(self, *, captions):
        super().__init__(None)
        self._captions = captions
        self.deaf = False  # For a long evening in which no word is meant to be understood.

    def score(self, utterance, *, thorough):
        if self.deaf:
            return Odds({})
        if self._text is None:
            return shared_whisper().score(utterance, thorough=thorough)
        return super().score(utterance, thorough=thorough)

    def example(self, speech):
        return shared_whisper().example(speech)

    def caption(self, speech, *more):
        return shared_whisper().caption(speech, *more) if self._captions else Caption()


class BriefVoice(ScriptedVoice):
    """One syllable for each sentence. Most of a real evening's time is the narrator's."""

    def render(self, text, *_):
        self.rendered.append(text)
        return _cut_short(babbled("ah"))


class BriefEffects:
    def __init__(self, effects):
        self._effects = effects

    def __getattr__(self, name):
        return getattr(self._effects, name)

    def clip(self, name):
        clip = self._effects.clip(name)
        return clip if name.startswith("record-") else _cut_short(clip)


def quickened(household, recogniser, *, brief):
    """The same household with this recogniser, and if `brief` with hardly any narration."""
    given = {"given_recogniser": recogniser, "given_voice": BriefVoice() if brief else None}

    class QuickHousehold(type(household)):
        @property
        def engines(self):
            return replace(super().engines, **given)

        def effects(self):
            return BriefEffects(super().effects()) if brief else super().effects()

    return QuickHousehold(**vars(household))


class NoEchoGuard:
    """For a room whose microphone never hears the speaker."""

    can_talk_over, delay = True, None

    def __init__(self, _):
        pass

    def process(self, heard, played):
        return Cleaned(heard, echoing=bool(played.any()), interrupted=False)


class SparingDetector(VoiceDetector):
    """Silero, asked only about what is louder than the room's own hiss."""

    def probability(self, frame):
        return super().probability(frame) if decibels(frame) > NOISE_DB + 1.5 else 0.0


@contextmanager
def plain_listening():
    """Cancelling echo and looking for a voice in silence are most of a simulated evening's work."""
    detector = _shared_detector()
    detector.reset()
    with patch.multiple(microphone, EchoGuard=NoEchoGuard, VoiceDetector=lambda: detector):
        yield


_shared_detector = cache(SparingDetector)


def _cut_short(clip):
    return Clip(faded(clip.samples[: round(BRIEF_SECONDS * clip.rate)], clip.rate), clip.rate)
