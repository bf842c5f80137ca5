"""The computer's own voice, through pyttsx3. It runs in a worker, on that process's main thread."""

import re
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voice_game.audio.files import read_sound
from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip

_WORDS_PER_MINUTE = 155
_LONGEST_WAIT = 20.0
_ESPEAK = "pyttsx3.drivers._espeak"
# Each system's voice takes some of these as the start of markup.
_MARKUP = re.compile(r"[<>\[\]\x00-\x1f]")


class SystemVoice:
    def __init__(self, wanted: Sequence[str]) -> None:
        import pyttsx3

        self._engine = pyttsx3.init()
        if _ESPEAK in sys.modules:
            # Every runAndWait calls this, which can cancel the speed or voice just set.
            self._engine.proxy._driver.stop = lambda: None
        self._finished = threading.Event()
        # runAndWait can return before the file is written.
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        voices = self._engine.getProperty("voices")
        matches = (
            v for tag in wanted for exact in (True, False) for v in voices if _speaks(v, tag, exact)
        )
        if voice := next(matches, None):
            self._engine.setProperty("voice", voice.id)

    def render(self, text: str, speed: float) -> Clip:
        self._engine.setProperty("rate", round(_WORDS_PER_MINUTE * speed))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / ("line.aiff" if sys.platform == "darwin" else "line.wav")
            self._finished.clear()
            self._engine.save_to_file(_MARKUP.sub(" ", text), str(path))
            self._engine.runAndWait()
            self._finished.wait(_LONGEST_WAIT)
            _await_espeak()
            return evened(read_sound(path))


def _await_espeak() -> None:
    """espeak's thread goes on using the engine after it has announced the end of a line."""
    espeak = sys.modules.get(_ESPEAK)
    while espeak and espeak.IsPlaying():
        time.sleep(0.002)


def _speaks(voice: Any, tag: str, exact: bool) -> bool:
    for language in voice.languages or ():
        text = language.decode(errors="ignore") if isinstance(language, bytes) else str(language)
        own = re.sub("[^a-z-]", "", text.lower().replace("_", "-"))
        if own == tag or (not exact and own.startswith(f"{tag}-")):
            return True
    # Windows gives the language only in the voice's id, as in TTS_MS_FR-FR_HORTENSE.
    return not exact and f"_{tag}_" in voice.id.lower()
