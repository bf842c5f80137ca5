"""A parent's settings, read and changed through the same code as `voice-game settings`."""

import threading
from dataclasses import asdict
from typing import Any

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from voice_game.family.adding import RefusalError
from voice_game.family.children import known_child, remove_child, rename_child
from voice_game.family.ini import unquoted
from voice_game.family.options import option_for
from voice_game.family.own_words import OwnWords
from voice_game.family.safe_settings import usable_settings
from voice_game.family.settings import (
    Field,
    Settings,
    change_setting,
    describe,
)
from voice_game.family.values import Number
from voice_game.page.listening import at_the_familys_volume, refuse_if_overheard
from voice_game.page.posting import post
from voice_game.page.services import PageServices
from voice_game.page.state import PageState
from voice_game.page.worded_json import WordedJSON
from voice_game.speaking.names import needs_said_as


class _Change(Struct):
    key: str
    value: str
    child: str | None = None


class _Child(Struct):
    child: str


class _Renaming(Struct):
    child: str
    name: str


class SettingsRoutes:
    def __init__(self, services: PageServices, live: PageState) -> None:
        self._services, self._home = services, services.home
        self._live = live
        self._speaking = threading.Lock()  # Each try loads a voice.

    def routes(self) -> list[Route]:
        return [
            Route("/settings", self._fields),
            Route("/name-sound/{child:int}", self._name_sound),
            post("/setting", _Change, self._change),
            post("/add-child", _Child, self._add_child),
            post("/rename-child", _Renaming, self._rename),
            post("/remove-child", _Child, lambda named: remove_child(self._home, named.child)),
            post("/erase-own-words", _Child, lambda named: OwnWords(self._home).erase(named.child)),
        ]

    def _settings(self) -> Settings:
        return usable_settings(self._home).settings

    def _fields(self, request: Request) -> Response:
        return WordedJSON([_shown(field) for field in describe(self._settings())])

    def _name_sound(self, request: Request) -> Response:
        refuse_if_overheard(self._live)
        children, place = self._settings().children, request.path_params["child"]
        if place >= len(children):
            raise HTTPException(404)
        with self._speaking:
            clip = self._services.speak(f"{children[place].name}!")
        return at_the_familys_volume(self._services, clip)

    def _add_child(self, new: _Child) -> None:
        if known := known_child(self._home, unquoted(new.child.strip())):
            reason = "child_known" if known.name == new.child.strip() else "child_alike"
            raise RefusalError(reason, name=known.name)
        change_setting(self._home, "animal", "", new.child)

    def _rename(self, renaming: _Renaming) -> str:
        return rename_child(self._home, renaming.child, renaming.name)

    def _change(self, change: _Change) -> None:
        change_setting(self._home, change.key, change.value, change.child)


def _shown(field: Field) -> dict[str, Any]:
    kind = option_for(field.key, of_child=field.child is not None).kind
    limits = (kind.least, kind.most) if isinstance(kind, Number) else None
    wanted = field.key == "said_as" and not field.value and needs_said_as(field.child or "")
    return {
        **asdict(field),
        "range": limits,
        "whole": isinstance(kind, Number) and kind.whole,
        "wanted": wanted,
    }
