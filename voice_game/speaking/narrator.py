"""Gets sentences rendered ahead of need, by the best voice that works."""

import logging
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from enum import IntEnum

from voice_game.audio.samples import Clip, silence
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.voice import Voice
from voice_game.worker.calls import CALL_SECONDS, WorkerError
from voice_game.worker.chain import Steps, chain
from voice_game.worker.engine import RunningEngine

_KEPT_IN_MEMORY = 48
_FAILURES_ALLOWED = 2
_READING_SECONDS_PER_WORD = 0.35
_SILENT_RATE = 8_000


class Need(IntEnum):
    NOW = 0
    SOON = 1
    PERHAPS = 2


@dataclass(frozen=True)
class Utterance:
    text: str
    speed: float = 1.0
    private: bool = False  # Never written to the cache.


@dataclass(eq=False)
class NarratorVoice:
    engine: RunningEngine[Voice]
    identity: str | None = None  # Of its model's content. None: the voice has yet to be asked.
    failures: int = 0


@dataclass
class _Job:
    rendering: Future[Clip]
    need: Need
    voice: NarratorVoice | None  # None: no voice is left.


class Narrator:
    """Use from one thread. With no working voice, a sentence is silence as long as its reading."""

    def __init__(self, voices: Sequence[NarratorVoice], cache: SpeechCache | None) -> None:
        """`voices` are best first."""
        self.notices: list[str] = []
        self._voices = list(voices)
        self._cache = cache
        self._jobs: OrderedDict[Utterance, _Job] = OrderedDict()

    @property
    def voice_name(self) -> str:
        if not self._voices:
            return ""
        engine = self._voices[0].engine
        models = [folder.name for folder in engine.setup.folders]
        return " ".join(models or [engine.name, *engine.setup.language_tags[:1]])

    def warm_up(self) -> None:
        """Load the voice now, even if the first lines are all in the cache."""
        for voice in self._voices[:1]:
            chain(self._introduce(voice, Need.PERHAPS))
            voice.engine.worker.schedule(Need.PERHAPS, CALL_SECONDS, Voice.render, "Ah.", 1.0)

    def prepare(self, utterance: Utterance, need: Need) -> Future[Clip]:
        job = self._jobs.get(utterance)
        if job is None or (need < job.need and job.rendering.cancel()):
            job = self._jobs[utterance] = self._start(utterance, need)
        self._jobs.move_to_end(utterance)
        while len(self._jobs) > _KEPT_IN_MEMORY:
            self._jobs.popitem(last=False)[1].rendering.cancel()
        return job.rendering

    def forget_guesses(self) -> None:
        """Drop what was only perhaps needed and has not been started."""
        for utterance, job in list(self._jobs.items()):
            if job.need is Need.PERHAPS and job.rendering.cancel():
                del self._jobs[utterance]

    def ready(self, utterance: Utterance) -> Clip | None:
        """The sound if it is there. Ask again until it is."""
        rendering = self.prepare(utterance, Need.NOW)
        if not rendering.done():
            return None
        if (error := rendering.exception()) is None:
            return rendering.result()
        if voice := self._jobs.pop(utterance).voice:
            self._note_failure(voice, error)
        return None

    def render(self, utterance: Utterance) -> Clip:
        while (clip := self.ready(utterance)) is None:
            wait([self.prepare(utterance, Need.NOW)])
        return clip

    def close(self) -> None:
        for voice in self._voices:
            voice.engine.worker.close()
        if self._cache:
            self._cache.trim()

    def _start(self, utterance: Utterance, need: Need) -> _Job:
        if not self._voices:
            seconds = _READING_SECONDS_PER_WORD * len(utterance.text.split())
            quiet = Clip(silence(seconds, _SILENT_RATE), _SILENT_RATE)
            return _Job(_finished(quiet), Need.NOW, None)
        voice = self._voices[0]
        if voice.identity is None:
            return _Job(chain(self._introduce_then_render(voice, utterance, need)), need, voice)
        return _Job(self._render(voice, utterance, need), need, voice)

    def _introduce(self, voice: NarratorVoice, need: Need) -> Steps[None]:
        worker = voice.engine.worker
        troubles = yield worker.schedule(need, CALL_SECONDS, Voice.degraded)
        self.notices += [sentence for sentence in troubles if sentence not in self.notices]
        if voice.identity is None:
            voice.identity = yield worker.schedule(need, CALL_SECONDS, Voice.identity)

    def _introduce_then_render(
        self, voice: NarratorVoice, utterance: Utterance, need: Need
    ) -> Steps[Clip]:
        yield from self._introduce(voice, need)
        clip: Clip = yield self._render(voice, utterance, need)
        return clip

    def _render(self, voice: NarratorVoice, utterance: Utterance, need: Need) -> Future[Clip]:
        # Rendered at the speed that it is cached under, or it would depend on who asked first.
        text, speed = utterance.text, round(utterance.speed, 2)
        key = (voice.engine.name, voice.identity, speed, text)
        if self._cache and (clip := self._cache.get(key)):
            return _finished(clip)
        rendering = voice.engine.worker.schedule(need, CALL_SECONDS, Voice.render, text, speed)
        if not utterance.private:
            rendering.add_done_callback(lambda done: self._store(key, done))
        return rendering

    def _store(self, key: object, rendering: Future[Clip]) -> None:
        if self._cache and not rendering.cancelled() and rendering.exception() is None:
            self._cache.put(key, rendering.result())

    def _note_failure(self, voice: NarratorVoice, error: BaseException) -> None:
        voice.failures += 1
        if voice not in self._voices or voice.failures < _FAILURES_ALLOWED:
            return
        kind = voice.engine.kind
        logging.getLogger(__name__).warning("Gave up on the %s", kind.title)
        self._voices.remove(voice)
        voice.engine.worker.close()
        self._jobs = OrderedDict((u, j) for u, j in self._jobs.items() if j.voice is not voice)
        # Any other error has named its own cure.
        cure = f"; {kind.cure}" if isinstance(error, WorkerError) else ""
        instead = (
            f"The {self._voices[0].engine.kind.title} carries on."
            if self._voices
            else "Lines will only be shown."
        )
        self.notices.append(f"{str(error).rstrip('.')}{cure}. {instead}")


def _finished(clip: Clip) -> Future[Clip]:
    rendering: Future[Clip] = Future()
    rendering.set_result(clip)
    return rendering
