"""Writes events to a file, one JSON object a line.

It holds the narrator's lines, so children's names and stories' titles, but no sentence or caption.
"""

import json
import os
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, assert_never

from voice_game import events
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of

_APPENDING = os.O_WRONLY | os.O_APPEND | os.O_CREAT


class Trace:
    def __init__(self, path: Path, now: Callable[[], float]) -> None:
        self._now = now
        try:
            # Private, since the `table` and `phone` events hold secrets.
            self._file = os.fdopen(os.open(path, _APPENDING, 0o600), "ab", buffering=0)
        except OSError as error:
            raise GameError(
                Message("app.trace_unwritable", path=path, reason=reason_of(error))
            ) from error

    def __call__(self, event: events.Event) -> None:
        if fields := traced(event):
            line = json.dumps({"t": round(self._now(), 3), **fields})
            with logged("The trace was not written", OSError):  # The children's game goes on.
                self._file.write(f"{line}\n".encode())

    def close(self) -> None:
        self._file.close()


def traced(event: events.Event) -> dict[str, Any] | None:
    """Returns None for an event that only screens show."""
    match event:
        case events.LineSpoken():
            return {"event": "say", "text": "…" if event.by_a_child else event.text}
        case events.ListeningBegan():
            given = {k: v for k, v in asdict(event).items() if v is not None or k == "player"}
            return {"event": "listen", **given}
        case events.EffectPlayed():
            name = "effect"
        case events.AnswerHeard():
            name = "heard"
        case events.CommandHeard():
            name = "command"
        case events.StoryBegan():
            name = "story"
        case events.SentenceKept():
            name = "kept"
        case events.Notice():
            name = "notice"
        case events.PageServed():
            name = "table"
        case events.PairingOffered():
            name = "phone"
        case events.PhonePaired():
            name = "paired"
        case events.SleepBegan():
            name = "sleep"
        case events.EveningEnded():
            name = "end"
        case (
            events.SentencePlayed()
            | events.ViewShown()
            | events.LightChanged()
            | events.LevelMeasured()
            | events.QuestionOpened()
            | events.QuestionWithdrawn()
        ):
            return None
        case _:
            assert_never(event)
    return {"event": name, **asdict(event)}
