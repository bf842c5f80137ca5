"""Gets sentences rendered ahead of need, by the best voice that works."""

import sys
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from voice_game.audio.samples import Clip, silence
from voice_game.errors import GameError
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.piper_voice import PiperVoice
from voice_game.speaking.system_voice import SystemVoice
from voice_game.worker import Worker

_KEPT_IN_MEMORY = 48
_FAILURES_ALLOWED = 2
_NICENESS = 10  # Answers come before speech.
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


@dataclass
class _Voice:
    name: str
    worker: Worker
    failures: int = 0


@dataclass
class _Job:
    rendering: Future[Clip]
    need: Need
    voice: _Voice | None  # None: it came from the cache, or no voice is left.


class Narrator:
    """Use from one thread. With no working voice, a sentence is silence as long as its reading."""

    def __init__(self, piper: Path | None, system_tags: Sequence[str], cache: SpeechCache) -> None:
        self.notices: list[str] = []
        self._cache = cache
        self._jobs: OrderedDict[Utterance, _Job] = OrderedDict()
        # On macOS a second line in one process can hang.
        once = 1 if sys.platform == "darwin" else None
        system = Worker(
            "system voice",
            SystemVoice,
            tuple(system_tags),
            niceness=_NICENESS,
            calls_per_child=once,
        )
        self._voices = [_Voice(f"system {system_tags[0]}", system)]
        if piper:
            natural = Worker("natural voice", PiperVoice, piper, niceness=_NICENESS)
            self._voices.insert(0, _Voice(piper.name, natural))

    @property
    def voice_name(self) -> str:
        return self._voices[0].name if self._voices else ""

    def warm_up(self) -> None:
        """Load the voice now, even if the first lines are all in the cache."""
        self._voices[0].worker.call("render", "Ah.", 1.0, priority=Need.PERHAPS)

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
            voice.worker.close()
        self._cache.trim()

    def _start(self, utterance: Utterance, need: Need) -> _Job:
        if not self._voices:
            seconds = _READING_SECONDS_PER_WORD * len(utterance.text.split())
            return _finished(Clip(silence(seconds, _SILENT_RATE), _SILENT_RATE))
        voice = self._voices[0]
        key = (voice.name, round(utterance.speed, 2), utterance.text)
        if clip := self._cache.get(key):
            return _finished(clip)
        rendering = voice.worker.call("render", utterance.text, utterance.speed, priority=need)
        if not utterance.private:
            rendering.add_done_callback(lambda done: self._store(key, done))
        return _Job(rendering, need, voice)

    def _store(self, key: object, rendering: Future[Clip]) -> None:
        with suppress(GameError):
            if not rendering.cancelled():
                self._cache.put(key, rendering.result())

    def _note_failure(self, voice: _Voice, error: BaseException) -> None:
        voice.failures += 1
        if voice not in self._voices or voice.failures < _FAILURES_ALLOWED:
            return
        self._voices.remove(voice)
        voice.worker.close()
        self._jobs = OrderedDict((u, j) for u, j in self._jobs.items() if j.voice is not voice)
        cure = (
            "The system voice carries on; `voice-game setup` repairs the natural one."
            if self._voices
            else "Lines will only be shown; on Linux, install espeak-ng."
        )
        self.notices.append(f"{error} {cure}")


def _finished(clip: Clip) -> _Job:
    rendering: Future[Clip] = Future()
    rendering.set_result(clip)
    return _Job(rendering, Need.NOW, None)
