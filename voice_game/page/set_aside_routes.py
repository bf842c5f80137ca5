"""What was set aside from the stories, for an adult to hear, put back or delete."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from voice_game.audio.room_tone import eased
from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.page.listening import at_the_familys_volume, refuse_if_overheard
from voice_game.page.posting import post
from voice_game.page.services import PageServices
from voice_game.page.state import PageState
from voice_game.stories.set_aside import SetAside
from voice_game.stories.shelf import Shelf


class _SetAsideEntry(Struct):
    entry: str


class SetAsideRoutes:
    def __init__(self, services: PageServices, live: PageState) -> None:
        self._services = services
        self._live = live

    def routes(self) -> list[Route]:
        return [
            Route("/set-aside", self._entries),
            Route("/set-aside/{entry}/recording", self._recording),
            post("/set-aside/put-back", _SetAsideEntry, self._put_back),
            post("/set-aside/delete", _SetAsideEntry, self._delete),
        ]

    def _entries(self, _: Request) -> Response:
        return JSONResponse(
            [
                {
                    "id": entry.id,
                    "created": entry.created,
                    "teller": said.teller_name,
                    "tile": said.tile,
                    "typed": said.typed_answer,
                    "caption": said.caption,
                    "recorded": bool(said.file),
                }
                for entry in SetAside(self._services.home).entries()
                for said in entry.sentences
            ]
        )

    def _recording(self, request: Request) -> Response:
        refuse_if_overheard(self._live)
        aside = SetAside(self._services.home)
        if not (voice := aside.voice(aside.get(request.path_params["entry"]))):
            raise GameError(next(iter(aside.shelf.losses), Message("page.recording_deleted")))
        return at_the_familys_volume(self._services, eased(voice))

    def _put_back(self, chosen: _SetAsideEntry) -> None:
        home = self._services.home
        SetAside(home).put_back(chosen.entry, Shelf(home / "stories"))

    def _delete(self, chosen: _SetAsideEntry) -> None:
        aside = SetAside(self._services.home)
        aside.shelf.delete(aside.get(chosen.entry).id)
