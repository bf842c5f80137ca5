"""Keeps a slow voice busy with the coming turns, and then with tomorrow's evening."""

import threading
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from voice_game.conversation.driver import Conversation, Passage
from voice_game.conversation.evening import Evening
from voice_game.conversation.steps import Checkpoint
from voice_game.host.languages import EveningLanguages
from voice_game.host.render_ahead.coming_lines import (
    ComingLines,
    ImaginedPoint,
    LaterEvening,
    read_back_lines,
)
from voice_game.languages.wording import Wording, Words
from voice_game.log import logged
from voice_game.speaking.director import Director
from voice_game.speaking.narrator import Need

_BRANCHING_SECONDS = 60.0
_REPLY_SECONDS = 0.1  # The host is left this long to start its reply.
_REST = 3  # Times as long as each step of imagining, which holds Python's lock.


class AheadRenderer:
    """Asks for one sentence at a time, behind everything else, so that a new turn takes over."""

    def __init__(
        self, languages: EveningLanguages, speed: float, wording: Wording, later: LaterEvening
    ) -> None:
        self._languages, self._speed = languages, speed
        self._wording = wording
        self._later = later
        self._evening: Evening[Any] | None = None
        self._read_back: list[Words] = []
        self._coming: ComingLines | None = None
        self._changed = threading.Event()
        self._closed = False
        threading.Thread(target=self._work, name="render ahead", daemon=True).start()

    def look_from(self, conversation: Conversation, passage: Passage) -> None:
        """Call as each passage begins."""
        coming = ComingLines(self._later, _BRANCHING_SECONDS)
        for step in (*passage.steps, passage.request):
            self._evening = step.evening if isinstance(step, Checkpoint) else self._evening
            self._read_back += read_back_lines(step, self._wording)
        coming.add_for_read_back(self._read_back)
        here = ImaginedPoint(
            conversation.copy(), passage, self._wording.copy(), evening=self._evening
        )
        coming.add(here, under_way=True)
        self._coming = coming
        self._changed.set()

    def close(self) -> None:
        self._closed = True
        self._changed.set()

    def _work(self) -> None:
        while self._changed.wait() and not self._closed:
            time.sleep(_REPLY_SECONDS)
            self._changed.clear()
            # An imagined answer may be one that no host would give. Lines then come on demand.
            with logged("The evening could not be imagined", Exception):
                if self._coming and not self._closed:
                    self._render(self._coming)

    def _render(self, coming: ComingLines) -> None:
        began = time.thread_time()
        for words in coming:
            narrator = self._languages.narrator(words.language if words else "")
            for utterance in Director(narrator, self._speed).utterances(words) if words else ():
                if not self._changed.is_set() and not narrator.has(utterance):
                    with suppress(CancelledError):  # The host has asked for it more urgently.
                        if narrator.prepare(utterance, Need.LATER).exception():
                            return  # The host meets the same fault, and reports it.
            worked, began = time.thread_time() - began, time.thread_time()
            if self._changed.wait(_REST * worked) or not self._languages.narrator("").is_slow:
                return
