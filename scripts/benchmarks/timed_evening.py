"""One evening of Tous au dodo in the virtual room, timed from outside the program."""

import contextlib
import random
import re
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psutil

from tests.harness import voices
from tests.harness.room import Room
from tests.harness.running import game_in
from voice_game import folders
from voice_game.audio.samples import Clip

WORD_ENDS_DB = -30  # This is measured from the word's loudest 10 ms.
CHIME_SECONDS = 0.4
REPLY_SECONDS = 3  # A thing has been said back by then.
SILENT_DB = -55


@dataclass
class Figures:
    first_sound: float = 0.0
    seconds: float = 0.0
    lines: int = 0
    waits: list[float] = field(default_factory=list)
    underruns: int = 0
    by_kind: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    after_chime: list[float] = field(default_factory=list)  # One for each story sentence.
    gaps_in_reply: list[float] = field(default_factory=list)
    megabytes: float = 0.0
    finished: bool = False

    @property
    def replies(self) -> list[float]:
        return [seconds for each in self.by_kind.values() for seconds in each]


class MemoryWatch:
    """The most that a process and its workers held at once."""

    def __init__(self, pid: int) -> None:
        self.megabytes = 0.0
        threading.Thread(target=self._watch, args=(psutil.Process(pid),), daemon=True).start()

    def _watch(self, process: psutil.Process) -> None:
        while process.is_running():
            with contextlib.suppress(psutil.Error):  # A worker ended meanwhile.
                family = (process, *process.children(recursive=True))
                held = sum(each.memory_info().rss for each in family) / 1e6
                self.megabytes = max(self.megabytes, held)
            time.sleep(0.2)


def reply_time(room: Room, clip: Clip) -> float:
    """Times from the last sound of a word to the first sound of the reply."""
    size = clip.rate // 100
    frames = clip.samples[: len(clip.samples) // size * size].reshape(-1, size)
    levels = 10 * np.log10(np.mean(frames**2, axis=1) + 1e-12)
    last = np.flatnonzero(levels > levels.max() + WORD_ENDS_DB)[-1]
    _, ended = room.say(clip.samples[: (last + 1) * size], clip.rate)
    return float(room.wait_for_sound(30, since=ended) - ended)


def reply_to_a_sentence(played: Clip) -> tuple[float, float] | None:
    """`played` starts with the closing chime. Gives the wait, and the reply's longest silence."""
    size = played.rate // 100
    after = played.samples[round(CHIME_SECONDS * played.rate) :]
    frames = after[: len(after) // size * size].reshape(-1, size)
    sounding = np.flatnonzero(np.mean(frames**2, axis=1) > 10 ** (SILENT_DB / 10)) / 100
    if not len(sounding):  # The benchmark's time ran out.
        return None
    reply = sounding[: np.searchsorted(sounding, sounding[0] + REPLY_SECONDS) + 1]
    return float(reply[0]), float(np.diff(reply).max(initial=0))


def evening(language: str, voice: str, seconds: float, any_words: Sequence[Clip] = ()) -> Figures:
    """Where any voice will do, one of `any_words` is said."""
    folders.log_file().unlink(missing_ok=True)
    figures, arguments = Figures(), ("--players", "2", "--language", language, "--voice", voice)
    dice, offers = random.Random(1), list[object]()
    with (
        Room(echo=0.3, noise_db=-60) as room,
        game_in(room, "play", "dodo", *arguments, language=language, show=False) as game,
    ):
        memory = MemoryWatch(game.process.pid)
        figures.first_sound = room.wait_for_sound(30, since=game.started) - game.started
        event: dict[str, Any] = {}
        chimes = []
        while event.get("event") != "end" and time.monotonic() - game.started < seconds:
            event = game.next_event()
            if event["event"] != "listen":
                continue
            offer = (event["player"], event.get("choices"))
            if event["kind"] == "any" and any_words:
                clip = dice.choice(any_words)
            elif event["kind"] == "choice" and offer in offers[-2:] and language == "en":
                clip = voices.spoken(f"I want {event['default']}")  # A misheard child rephrases.
            elif not (clip := voices.obliging_answer(event, game.told, language)):
                continue
            offers.append(offer)
            if event["kind"] == "story":  # It ends by a long silence, on purpose.
                _, ended = game.say(clip)
                chimes.append(room.wait_for_sound(30, since=ended))
            else:
                figures.by_kind[event["kind"]].append(reply_time(room, clip))
        figures.seconds, figures.megabytes = time.monotonic() - game.started, memory.megabytes
        figures.finished = event.get("event") == "end"
        for chime in chimes:
            if reply := reply_to_a_sentence(game.played_since(chime)):
                figures.after_chime.append(reply[0])
                figures.gaps_in_reply.append(reply[1])
        figures.lines = len(game.events("say"))
        game.process.terminate()
        game.process.wait(30)
    log = folders.log_file().read_text() if folders.log_file().exists() else ""
    print(log, end="", flush=True)
    figures.waits = list(map(float, re.findall(r"Waited (\S+) s for speech", log)))
    figures.underruns = sum(map(int, re.findall(r"ran dry (\d+) times", log)))
    return figures
