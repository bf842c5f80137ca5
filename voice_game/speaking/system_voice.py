"""The computer's own voice, through pyttsx3. It needs its process's main thread."""

import locale
import re
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from voice_game.audio.files import read_sound
from voice_game.audio.samples import Clip
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.scratch import erase_abandoned_scratch, scratch_folder
from voice_game.speaking.voice import Voice, polished
from voice_game.worker.engine import EngineSetup

_WORDS_PER_MINUTE = 155
_LONGEST_WAIT = 20.0
_ESPEAK = "pyttsx3.drivers._espeak"
# Each system's voice takes some of these as the start of markup.
_MARKUP = re.compile(r"[<>\[\]\x00-\x1f]")
# These match the ids of macOS's joke and robot voices, which it lists first, and of Windows's
# oldest.
_POOR = re.compile(
    r"eloquence|\\ms(sam|mary|mike)$|\.(agnes|albert|badnews|bahh|bells|boing|bruce|bubbles|cellos"
    r"|deranged|fred|goodnews|hysterical|junior|kathy|organ|princess|ralph|trinoids|whisper"
    r"|zarvox)$"
)
_BETTER = ("premium", "enhanced")
_HOW_TO_ADD = {
    "win32": Message("speaking.add_on_windows"),
    "darwin": Message("speaking.add_on_macos"),
}


@dataclass(frozen=True)
class InstalledVoice:
    id: str
    languages: tuple[str, ...]  # These are codes such as en-gb.


class SystemVoice(Voice):
    title = Message("speaking.system")
    libraries = ("pyttsx3",)
    needs_model = False
    cure = _HOW_TO_ADD.get(sys.platform, Message("speaking.install_espeak"))
    renders_once = sys.platform == "darwin"  # There a second line in one process can hang.

    def __init__(self, wanted: Sequence[str]) -> None:
        import pyttsx3

        self._scratch = Path(tempfile.gettempdir())
        erase_abandoned_scratch(self._scratch)
        engine = pyttsx3.init()
        self._driver = _Sapi(engine) if engine.driver_name == "sapi5" else _EventLoop(engine)
        self._wanted = wanted
        self._chosen = best_voice(self._driver.voices(), wanted)
        if self._chosen:
            self._driver.choose(self._chosen.id)
        self._id = self._chosen.id if self._chosen else str(engine.getProperty("voice"))

    @classmethod
    def load(cls, setup: EngineSetup) -> Self:
        return cls(setup.language_tags)

    def identity(self) -> str:
        return self._id

    def degraded(self) -> list[Message]:
        if self._chosen:
            return []
        cure = _HOW_TO_ADD.get(sys.platform, Message("speaking.add_on_linux"))
        return [Message("speaking.no_voice_for_language", wanted=self._wanted[-1], cure=cure)]

    def render(self, text: str, speed: float) -> Clip:
        with scratch_folder(self._scratch, "speech") as folder:
            path = folder / ("line.aiff" if sys.platform == "darwin" else "line.wav")
            self._driver.save(_MARKUP.sub(" ", text), round(_WORDS_PER_MINUTE * speed), path)
            return polished(read_sound(path))


def best_voice(voices: Sequence[InstalledVoice], wanted: Sequence[str]) -> InstalledVoice | None:
    """A pleasant voice matters most, then the accent, then the finer of two voices."""
    ranked = [
        (bool(_POOR.search(name)), place, own != tag, [b not in name for b in _BETTER], number)
        for number, voice in enumerate(voices)
        for name in [voice.id.lower()]
        for place, tag in enumerate(wanted)
        for own in voice.languages
        if own == tag or own.startswith(f"{tag}-")
    ]
    return voices[min(ranked)[-1]] if ranked else None


class _EventLoop:
    """espeak-ng and macOS, which write a file in their own time and then announce it."""

    def __init__(self, engine: Any) -> None:
        self._engine = engine
        if _ESPEAK in sys.modules:
            # Every runAndWait calls this, which can cancel the speed or voice just set.
            engine.proxy._driver.stop = lambda: None
        self._finished = threading.Event()
        # runAndWait can return before the file is written.
        engine.connect("finished-utterance", lambda **_: self._finished.set())

    def voices(self) -> list[InstalledVoice]:
        listed = self._engine.getProperty("voices")
        return [InstalledVoice(str(v.id), tuple(map(_tag, v.languages or ()))) for v in listed]

    def choose(self, voice: str) -> None:
        self._engine.setProperty("voice", voice)

    def save(self, text: str, rate: int, path: Path) -> None:
        self._engine.setProperty("rate", rate)
        self._finished.clear()
        self._engine.save_to_file(text, str(path))
        self._engine.runAndWait()
        self._finished.wait(_LONGEST_WAIT)
        # espeak's thread goes on using the engine after it has announced the end of a line.
        espeak = sys.modules.get(_ESPEAK)
        while espeak and espeak.IsPlaying():
            time.sleep(0.002)


class _Sapi:
    """Windows, whose driver writes the file before it returns and never announces it."""

    def __init__(self, engine: Any) -> None:
        self._engine = engine  # The driver holds it only weakly.
        self._driver = engine.proxy._driver

    def voices(self) -> list[InstalledVoice]:
        """pyttsx3's own list fails whole if a voice has two languages ("409;9") or no age."""
        voices = []
        for token in self._driver._tts.GetVoices():
            with logged("A system voice has no readable language", Exception):
                codes = [int(code, 16) for code in token.GetAttribute("Language").split(";")]
                tags = (_tag(locale.windows_locale.get(code, "")) for code in codes)
                voices.append(InstalledVoice(token.Id, tuple(tags)))
        return voices

    def choose(self, voice: str) -> None:
        self._driver.setProperty("voice", voice)

    def save(self, text: str, rate: int, path: Path) -> None:
        self._driver.setProperty("rate", rate)
        self._driver.save_to_file(text, str(path))
        # Without this, the system's events for each word would pile up.
        next(self._driver.iterate())


def _tag(language: object) -> str:
    text = language.decode(errors="ignore") if isinstance(language, bytes) else str(language)
    return re.sub("[^a-z-]", "", text.lower().replace("_", "-"))
