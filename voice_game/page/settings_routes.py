"""A parent's settings, read and changed through the same code as `voice-game settings`."""

import threading
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from voice_game.audio.files import encode
from voice_game.audio.samples import Clip
from voice_game.family.options import option_for
from voice_game.family.own_words import OwnWords
from voice_game.family.settings import (
    Field,
    change_setting,
    describe,
    load_settings,
    remove_child,
)
from voice_game.family.values import Number
from voice_game.page.posting import post


class _Change(Struct):
    key: str
    value: str
    child: str | None = None


class _Child(Struct):
    child: str


class SettingsRoutes:
    def __init__(self, home: Path, speak: Callable[[str], Clip]) -> None:
        self._home = home
        self._speak = speak
        self._speaking = threading.Lock()  # Each try loads a voice.

    def routes(self) -> list[Route]:
        return [
            Route("/settings", self._fields),
            Route("/name-sound/{child:int}", self._name_sound),
            post("/setting", _Change, self._change),
            post("/remove-child", _Child, lambda named: remove_child(self._home, named.child)),
            post("/erase-own-words", _Child, lambda named: OwnWords(self._home).erase(named.child)),
        ]

    def _fields(self, request: Request) -> Response:
        return JSONResponse([_with_range(field) for field in describe(load_settings(self._home))])

    def _name_sound(self, request: Request) -> Response:
        children, place = load_settings(self._home).children, request.path_params["child"]
        if place >= len(children):
            raise HTTPException(404)
        with self._speaking:
            clip = self._speak(f"{children[place].name}!")
        return Response(encode(clip, "wav"), media_type="audio/wav")

    def _change(self, change: _Change) -> None:
        change_setting(self._home, change.key, change.value, change.child)


def _with_range(field: Field) -> dict[str, Any]:
    kind = option_for(field.key, of_child=field.child is not None).kind
    return {**asdict(field), "range": (kind.least, kind.most) if isinstance(kind, Number) else None}
