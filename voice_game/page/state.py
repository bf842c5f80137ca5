"""What the page shows, folded from the game's events."""

import threading
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, assert_never

from voice_game import events
from voice_game.host.inputs import Inputs, Press
from voice_game.messages import worded
from voice_game.page.presses import PagePresses

_LINES_KEPT = 12


class PageState:
    """Holds only the newest state, so a slow page skips ahead and nothing queues up for it."""

    def __init__(self, inputs: Inputs | None) -> None:
        self.has_game = inputs is not None  # The shelf can be open with none.
        self._inputs = inputs
        self._presses = PagePresses(inputs) if inputs else None
        self.closed = False
        self.watchers: set[Callable[[], None]] = set()
        self.sounded = threading.Event()
        self._numbered = 0
        self._state: dict[str, Any] = {
            "view": {"game": "menu"},
            "question": None,
            "asked": {},  # The player and the tile of the last question since that view.
            "listening": False,
            "level": 0,
            "lines": [],
            "notice": None,
            "ended": inputs is None,
            "sleeping": False,
            "light": "bright",
        }

    @property
    def state(self) -> dict[str, Any]:
        state, inputs = self._state, self._inputs
        microphone = bool(
            inputs and inputs.has_microphone and not (state["ended"] or state["sleeping"])
        )
        muted, waiting = bool(inputs and inputs.muted), self._presses and self._presses.waiting
        return {**state, "microphone": microphone, "muted": muted, "waiting": waiting}

    def read(self, event: events.Event) -> None:
        if self._presses:
            self._presses.read(event)
        if changes := self._changes(event):
            # Replaced whole, so that the server's thread needs no lock to read it.
            self._state = {**self._state, **changes}
            self.wake()

    def press(self, press: Press) -> None:
        if self._presses:
            self._presses.press(press)
            self.wake()

    def mute(self, muted: bool) -> None:
        if self._inputs:
            self._inputs.mute(muted)
            self.wake()

    def close(self) -> None:
        self.closed = True
        self.sounded.set()
        self.wake()

    def wake(self) -> None:
        for watcher in tuple(self.watchers):
            watcher()

    def _changes(self, event: events.Event) -> dict[str, Any]:
        closed = {"question": None, "listening": False, "level": 0}
        match event:
            case events.ViewShown():
                return {"view": event.view, "asked": {}}
            case events.LightChanged():
                return {"light": event.level}
            case events.QuestionOpened():
                asked = self._state["asked"]
                if asked.get("player") != event.player:
                    asked = {"player": event.player}
                return {**closed, "question": asdict(event), "asked": asked}
            case events.QuestionWithdrawn() | events.AnswerHeard():
                return closed
            case events.EveningEnded():
                return {**closed, "ended": True}
            case events.SleepBegan():
                return {"sleeping": True}
            case events.ListeningBegan(topic="sentence"):
                return {"listening": True, "asked": {"player": event.player, "tile": event.tile}}
            case events.ListeningBegan():
                return {"listening": True}
            case events.LevelMeasured():
                return {} if event.level == self._state["level"] else {"level": event.level}
            case events.Notice():
                return {"notice": worded(event.text)}
            case events.LineSpoken():
                return self._with_line("say", {"text": event.text})
            case events.EffectPlayed():
                return self._with_line("effect", asdict(event))
            case events.SentencePlayed():
                return self._with_line("sentence", asdict(event))
            case (
                events.CommandHeard()
                | events.StoryBegan()
                | events.SentenceKept()
                | events.PageServed()
                | events.PairingOffered()
                | events.PhonePaired()
            ):
                return {}
            case _:
                assert_never(event)

    def _with_line(self, kind: str, fields: dict[str, Any]) -> dict[str, Any]:
        self.sounded.set()
        self._numbered += 1
        line = {**fields, "kind": kind, "number": self._numbered}
        return {"lines": [*self._state["lines"], line][-_LINES_KEPT:]}
