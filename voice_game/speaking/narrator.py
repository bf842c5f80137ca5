"""Gets sentences rendered ahead of need, by the best voice that works."""

import logging
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from voice_game.audio.samples import Clip, silence
from voice_game.messages import Message
from voice_game.speaking.cache import FamilySpeech, SpeechCache
from voice_game.speaking.voice import Voice
from voice_game.worker.calls import CALL_SECONDS, WorkerError
from voice_game.worker.chain import Steps, chain
from voice_game.worker.engine import RunningEngine

_KEPT_IN_MEMORY = 96
_SLOW_CALL_SECONDS = 4 * CALL_SECONDS
_FAILURES_ALLOWED = 2
_READING_SECONDS_PER_WORD = 0.35
_SILENT_RATE = 8_000


class Need(IntEnum):
    NOW = 0
    SOON = 1
    PERHAPS = 2
    LATER = 3


@dataclass(frozen=True)
class Utterance:
    text: str
    speed: float = 1.0
    private: bool = False  # A private utterance is never written to the cache.


@dataclass(eq=False)
class NarratorVoice:
    engine: RunningEngine[Voice]
    # This identifies the model's content. It is None until the voice has been asked.
    identity: str | None = None
    failures: int = 0


@dataclass
class _Job:
    rendering: Future[Clip]
    need: Need
    voice: NarratorVoice | None  # None: no voice is left.


class Narrator:
    """With no working voice, a sentence is silence as long as its reading.

    Only `prepare` and `has` may be called from a second thread.
    """

    def __init__(
        self,
        voices: Sequence[NarratorVoice],
        cache: SpeechCache | None,
        family: FamilySpeech | None = None,
        normalise: Callable[[str], str] = str,
    ) -> None:
        """`voices` are best first."""
        self.notices: list[Message] = []
        self._voices = list(voices)
        self._cache = cache
        self._jobs: OrderedDict[Utterance, _Job] = OrderedDict()
        self._family = family
        self._normalise = normalise
        # This counts the voices that had no sound for each utterance.
        self._refusals: Counter[Utterance] = Counter()
        self._lock = threading.RLock()

    @property
    def is_slow(self) -> bool:
        return any(voice.engine.kind.is_slow for voice in self._voices[:1])

    @property
    def says_lone_words(self) -> bool:
        return any(voice.engine.kind.says_lone_words for voice in self._voices[:1])

    def is_family_word(self, text: str) -> bool:
        return bool(self._family and self._family.words.fullmatch(text))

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
            if not self.is_slow:
                voice.engine.worker.schedule(Need.PERHAPS, CALL_SECONDS, Voice.render, "Ah.", 1.0)

    def cost(self, text: str) -> float:
        """The better of two tries, since the first also finds its memory."""
        worker = self._voices[0].engine.worker
        tries = [worker.schedule(Need.NOW, _SLOW_CALL_SECONDS, Voice.cost, text) for _ in range(2)]
        return min(each.result() for each in tries)

    def has(self, utterance: Utterance) -> bool:
        """Whether it can be played with no wait."""
        with self._lock:
            if (job := self._jobs.get(utterance)) and job.rendering.done():
                return True
            keys = [self._key(voice, utterance) for voice in self._voices[:1]]
        cache = self._cache_for(utterance)
        return all(cache and cache.has(key) for key in keys)

    def prepare(self, utterance: Utterance, need: Need) -> Future[Clip]:
        with self._lock:
            job = self._jobs.get(utterance)
            if job is None or (need < job.need and job.rendering.cancel()):
                job = self._jobs[utterance] = self._start(utterance, need)
            self._jobs.move_to_end(utterance)
            while len(self._jobs) > _KEPT_IN_MEMORY:
                self._jobs.popitem(last=False)[1].rendering.cancel()
            return job.rendering

    def forget_guesses(self) -> None:
        """Drop what was only perhaps needed and has not been started."""
        with self._lock:
            for utterance, job in list(self._jobs.items()):
                if job.need is Need.PERHAPS and job.rendering.cancel():
                    del self._jobs[utterance]

    def ready(self, utterance: Utterance) -> Clip | None:
        """The sound if it is there. Ask again until it is."""
        with self._lock:
            rendering = self.prepare(utterance, Need.NOW)
            if not rendering.done():
                return None
            error, voice = rendering.exception(), self._jobs[utterance].voice
            if not voice or (error is None and rendering.result().samples.any()):
                return rendering.result()
            del self._jobs[utterance]
            if error is None:
                self._note_refusal(voice, utterance)
                return None
        self._note_failure(voice, error)
        return None

    def render(self, utterance: Utterance) -> Clip:
        while (clip := self.ready(utterance)) is None:
            wait([self.prepare(utterance, Need.NOW)])
        return clip

    def close(self) -> None:
        for voice in self._voices:
            voice.engine.worker.close()
        for cache in filter(None, (self._cache, self._family)):
            cache.trim()

    def _start(self, utterance: Utterance, need: Need) -> _Job:
        if not (has_words := bool(self._normalise(utterance.text))):
            self._notify(Message("speaking.unreadable_script"))
        if not has_words or len(self._voices) <= self._refusals[utterance]:
            seconds = _READING_SECONDS_PER_WORD * len(utterance.text.split())
            quiet = Clip(silence(seconds, _SILENT_RATE), _SILENT_RATE)
            return _Job(_finished(quiet), Need.NOW, None)
        voice = self._voices[self._refusals[utterance]]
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

    def _key(self, voice: NarratorVoice, utterance: Utterance) -> tuple[str, object, float, str]:
        # Rendered at the speed that it is cached under, or it would depend on who asked first.
        text, speed = self._normalise(utterance.text), round(utterance.speed, 2)
        return voice.engine.name, voice.identity, speed, text

    def _cache_for(self, utterance: Utterance) -> SpeechCache | None:
        if self._family and self._family.words.search(utterance.text):
            return self._family if self.is_slow else None
        return self._cache

    def _render(self, voice: NarratorVoice, utterance: Utterance, need: Need) -> Future[Clip]:
        key, cache = self._key(voice, utterance), self._cache_for(utterance)
        if cache and (clip := cache.get(key)):
            return _finished(clip)
        *_, speed, text = key
        timeout = _SLOW_CALL_SECONDS if voice.engine.kind.is_slow else CALL_SECONDS
        rendering = voice.engine.worker.schedule(need, timeout, Voice.render, text, speed)
        if cache and not utterance.private:
            rendering.add_done_callback(partial(_store, cache, key))
        return rendering

    def _note_refusal(self, voice: NarratorVoice, utterance: Utterance) -> None:
        self._refusals[utterance] += 1
        self._notify(Message("speaking.no_sounds", title=voice.engine.kind.title))

    def _notify(self, notice: Message) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def _note_failure(self, voice: NarratorVoice, error: BaseException) -> None:
        voice.failures += 1
        if voice not in self._voices or voice.failures < _FAILURES_ALLOWED:
            return
        kind = voice.engine.kind
        logging.getLogger(__name__).warning("Gave up on the %s", kind.title)
        with self._lock:
            self._voices.remove(voice)
            self._jobs = OrderedDict((u, j) for u, j in self._jobs.items() if j.voice is not voice)
        voice.engine.worker.close()
        # Any other error has named its own cure.
        cured = isinstance(error, WorkerError)
        trouble = Message("speaking.with_cure", error=error, cure=kind.cure) if cured else error
        instead = (
            Message("general.carries_on", title=self._voices[0].engine.kind.title)
            if self._voices
            else Message("speaking.only_shown")
        )
        self.notices.append(Message("speaking.gave_up", trouble=trouble, instead=instead))


def _store(cache: SpeechCache, key: object, rendering: Future[Clip]) -> None:
    if not rendering.cancelled() and not rendering.exception() and rendering.result().samples.any():
        cache.put(key, rendering.result())


def _finished(clip: Clip) -> Future[Clip]:
    rendering: Future[Clip] = Future()
    rendering.set_result(clip)
    return rendering
