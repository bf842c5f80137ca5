"""A family's own tiles and good-night messages, their drafts, and mending what is wrong."""

from collections.abc import Callable
from contextlib import closing
from typing import Any, get_args

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from voice_game import folders
from voice_game.assets import LONGEST_MESSAGE_SECONDS
from voice_game.family import adding, own_tiles, tile_files, uploads
from voice_game.family.drafts import Draft, DraftKind
from voice_game.family.progress import ProgressStore
from voice_game.family.tile_files import FileKind
from voice_game.languages.loading import available
from voice_game.page.guard import UPLOADS
from voice_game.page.listening import at_the_familys_volume, refuse_if_overheard
from voice_game.page.posting import post
from voice_game.page.services import PageServices
from voice_game.page.state import PageState
from voice_game.page.worded_json import WordedJSON

_LIMITS = {
    "name": own_tiles.LONGEST_TEXT["name"],
    "megabytes": tile_files.LARGEST_MEGABYTES,
    "tileSeconds": tile_files.LONGEST_SOUND_SECONDS,
    "messageSeconds": LONGEST_MESSAGE_SECONDS,
    "messages": own_tiles.MOST_MESSAGES,
}
_NAME_IN = "name-"  # With a language's code, the name of a box.


class _OfDraft(Struct):
    kind: DraftKind
    texts: dict[str, str] = {}


class _Removal(Struct):
    id: str


class _FileRemoval(Struct):
    id: str
    key: FileKind


class OwnRoutes:
    def __init__(self, services: PageServices, live: PageState) -> None:
        self._services, self._home = services, services.home
        self._live = live
        self._drafts = {kind: Draft(self._home, kind) for kind in get_args(DraftKind)}
        uploads.erase_interrupted_upload(self._home)

    def routes(self) -> list[Route]:
        home, drafts = self._home, self._drafts
        return [
            Route("/own", self._list),
            Route("/own/{id}/sound", self._sound),
            Route("/draft/{kind}/picture", self._draft_picture),
            Route("/draft/{kind}/sound", self._draft_sound),
            _upload(
                "draft/{kind}/picture", lambda data, kind: self._draft(kind).keep_picture(data)
            ),
            _upload("draft/{kind}/sound", lambda data, kind: self._draft(kind).keep_sound(data)),
            _upload("draft/{kind}/recorded/{start:int}", self._keep_recorded),
            _upload(
                "own/{id}/picture", lambda data, id: adding.replace_file(home, id, "picture", data)
            ),
            _upload(
                "own/{id}/sound", lambda data, id: adding.replace_file(home, id, "sound", data)
            ),
            post("/keep-draft", _OfDraft, lambda given: drafts[given.kind].keep_texts(given.texts)),
            post("/discard-draft", _OfDraft, lambda given: drafts[given.kind].discard()),
            post("/add-draft", _OfDraft, self._add),
            post("/remove-own", _Removal, lambda removal: adding.remove(home, removal.id)),
            post("/remove-own-file", _FileRemoval, lambda f: adding.remove_file(home, f.id, f.key)),
        ]

    def _list(self, request: Request) -> Response:
        language = self._services.language()
        things = [
            {
                "id": tile.id,
                "name": tile.words_in(language.code)[0] or language.form(tile.id),
                "kind": "message" if tile.is_message else "tile" if tile.is_new else "change",
                "sound": bool(tile.sound),
                "unusable": tile.unusable,
            }
            for tile in own_tiles.read_own_things(self._home, thorough=True).tiles.values()
        ]
        codes = dict.fromkeys((language.code, *sorted(available(folders.own_languages()))))
        drafts = {
            kind: {"texts": d.texts(), "picture": d.picture.exists(), "sound": d.sound.exists()}
            for kind, d in self._drafts.items()
        }
        return WordedJSON(
            {"things": things, "drafts": drafts, "languages": list(codes), "limits": _LIMITS}
        )

    def _sound(self, request: Request) -> Response:
        refuse_if_overheard(self._live)
        clip = self._services.effect(request.path_params["id"])
        return at_the_familys_volume(self._services, clip)

    def _draft(self, kind: str) -> Draft:
        if kind not in self._drafts:
            raise HTTPException(404)
        return self._drafts[kind]

    def _draft_picture(self, request: Request) -> Response:
        data, media_type = self._draft(request.path_params["kind"]).shown()
        return Response(data, media_type=media_type)

    def _draft_sound(self, request: Request) -> Response:
        refuse_if_overheard(self._live)
        clip = self._draft(request.path_params["kind"]).heard()
        return at_the_familys_volume(self._services, clip)

    def _keep_recorded(self, piece: bytes, kind: str, start: int) -> None:
        self._draft(kind).keep_recorded(piece, start)

    def _add(self, given: _OfDraft) -> str:
        """Returns the page's word for when the children will meet it."""
        draft, settings = self._drafts[given.kind], self._services.settings()
        picture, sound = draft.files()
        if given.kind == "message":
            if sound is None:
                raise uploads.RefusalError("no_sound")
            adding.add_message(self._home, given.texts.get("sender", ""), sound)
            draft.discard()
            return "message_added_daytime" if settings.daytime else "message_added"
        known = available(folders.own_languages())
        names = {box.removeprefix(_NAME_IN): name for box, name in given.texts.items()}
        names = {code: name for code, name in names.items() if code in known}
        tile = adding.add_tile(self._home, names, picture, sound)
        draft.discard()
        if settings.options.get("real_box") == "yes":
            return "tile_added_real_box"
        with closing(ProgressStore(self._home)) as progress:
            return "tile_added_again" if tile in progress.memory().recent_pictures else "tile_added"


def _upload(path: str, keep: Callable[..., Any]) -> Route:
    """The body is the file itself. A form's would be spooled to the system's temporary folder."""

    async def endpoint(request: Request) -> Response:
        await run_in_threadpool(keep, await request.body(), **request.path_params)
        return Response(status_code=204)

    return Route(UPLOADS + path, endpoint, methods=["POST"])
