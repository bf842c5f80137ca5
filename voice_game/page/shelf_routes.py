"""The story shelf: covers, listening, and an adult's corrections, exports and deletions."""

import math
import os
from contextlib import suppress
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from voice_game.audio.room_tone import eased
from voice_game.errors import GameError
from voice_game.family.own_language import language_of_story
from voice_game.log import logged
from voice_game.messages import Message, worded
from voice_game.page.export_routes import first_few
from voice_game.page.listening import at_the_familys_volume, refuse_if_overheard
from voice_game.page.posting import post
from voice_game.page.services import PageServices
from voice_game.page.state import PageState
from voice_game.stories import names
from voice_game.stories.deleting import delete_for_good
from voice_game.stories.friends import friends_on
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story
from voice_game.stories.tellers import children_in, told_by
from voice_game.stories.writing import written_parts

T = TypeVar("T")

COVERS_PER_PAGE = 12
_LONGEST_STORY_SECONDS = 1e6
_SHOWN = ("index", "tile", "tile_name", "teller", "teller_name", "text", "emptied_text", "caption")


class _Title(Struct):
    story: str
    title: str


class _TitlePlaying(Struct):
    story: str
    plays: bool


class _FriendNaming(Struct):
    story: str
    name: str


class _CaptionChange(Struct):
    story: str
    index: int
    caption: str


class _Deletion(Struct):
    story: str
    # Required, so that a slip cannot turn one sentence into the whole story.
    index: Annotated[int, msgspec.Meta(ge=0)] | Literal["title", "friend"] | None


class ShelfRoutes:
    def __init__(self, services: PageServices, live: PageState) -> None:
        self._services = services
        self._live = live

    def routes(self) -> list[Route]:
        return [
            Route("/covers/{page:int}", self._covers),
            Route("/covers/{page:int}/edition", self._edition),
            Route("/story/{story}", self._story),
            Route("/story/{story}/sound/{page:int}", self._sound),
            Route("/story/{story}/sound/{page:int}/{start:float}", self._sound),
            Route("/story/{story}/recording/title", self._recording),
            Route("/story/{story}/recording/{index:int}", self._recording),
            Route("/story/{story}/recording/friend", self._friends_name),
            Route("/tellers", self._tellers),
            Route("/told/{page:int}", self._told),
            Route("/friends", self._friends),
            post("/friend", _FriendNaming, self._name_friend),
            post("/title", _Title, self._retitle),
            post("/title-plays", _TitlePlaying, self._set_title_plays),
            post("/caption", _CaptionChange, self._correct),
            Route("/delete", self._delete, methods=["POST"]),
        ]

    def _shelf(self) -> Shelf:
        """One for each request, since they run on different threads."""
        return Shelf(self._services.home / "stories")

    def _covers(self, request: Request) -> Response:
        """Only the page's own stories are read, so the last page is as quick as the first."""
        shelf, covers = self._shelf(), []
        page, pages, ids = _page_of(shelf, request.path_params["page"])
        for story_id in ids:
            with logged("Something on the shelf has no cover", GameError):
                story = shelf.get(story_id)
                inventor = story.with_a_friend and shelf.as_played(story).with_a_friend
                friend = _friend(story) if inventor and inventor.play_voice else None
                covers.append({**_cover(story), "friend": friend})
        return JSONResponse({"page": page, "pages": pages, "covers": covers})

    def _edition(self, request: Request) -> Response:
        """Differs once a page's stories have changed. It reads none, so can be asked for often."""
        shelf, changed = self._shelf(), []
        _, pages, ids = _page_of(shelf, request.path_params["page"])
        for story_id in ids:
            with suppress(FileNotFoundError):  # Deleted since it was listed.
                changed.append((shelf.folder / story_id).stat().st_mtime_ns)
        return JSONResponse(ascii((pages, ids, changed)))

    def _story(self, request: Request) -> Response:
        shelf = self._shelf()
        story = shelf.get(request.path_params["story"])
        *parts, ending = written_parts(shelf, story, language_of_story(story.language))
        sentences = [
            {key: getattr(each, key) for key in _SHOWN}
            | {"recorded": bool(each.file), "doubtful": each.is_guess, "narration": part.narration}
            for each, part in zip(story.sentences, parts, strict=True)
        ]
        title = {"titled": bool(story.title_file), "title_plays": story.title_plays}
        told = {"sentences": sentences, "ending": ending.narration, "friend": _friend(story)}
        return JSONResponse({**_cover(story), **title, **told})

    def _tellers(self, _: Request) -> Response:
        return JSONResponse(children_in(self._services.home, self._shelf().stories()))

    def _told(self, request: Request) -> Response:
        """One child's stories, oldest first. This reads the whole shelf."""
        child, every = request.query_params.get("child", ""), self._shelf().stories()
        theirs = told_by(self._services.home, child, reversed(every))
        page, pages, shown = _paged(theirs, request.path_params["page"])
        return JSONResponse({"page": page, "pages": pages, "covers": list(map(_cover, shown))})

    def _friends(self, _: Request) -> Response:
        """This reads the whole shelf, so only the adults' first page asks for it."""
        found = friends_on(self._shelf())
        return JSONResponse([_friend(story) for story, _ in found])

    def _friends_name(self, request: Request) -> Response:
        refuse_if_overheard(self._live)
        shelf = self._shelf()
        story = shelf.get(request.path_params["story"])
        if not (story.with_a_friend and (name := story.with_a_friend.friend_as_answer())):
            raise GameError(Message("page.friend_deleted"))
        clip = shelf.voice(story.id, name)
        clip = eased(clip) if clip else self._services.speak(name.caption)
        return at_the_familys_volume(self._services, clip)

    def _name_friend(self, change: _FriendNaming) -> None:
        self._shelf().name_friend(change.story, change.name)

    def _recording(self, request: Request) -> Response:
        """For the adult who corrects its words, even if it is never played in the story."""
        refuse_if_overheard(self._live)
        shelf, index = self._shelf(), request.path_params.get("index")
        story = shelf.get(request.path_params["story"])
        if index is None:
            clip = shelf.title_voice(story)
        else:
            clip = shelf.voice(story.id, told) if (told := story.sentence(index)) else None
        if not clip:
            raise GameError(next(iter(shelf.losses), Message("page.recording_deleted")))
        return at_the_familys_volume(self._services, eased(clip))

    def _sound(self, request: Request) -> Response:
        refuse_if_overheard(self._live)
        shelf, page = self._shelf(), request.path_params["page"]
        story = shelf.get(request.path_params["story"])
        start = request.path_params.get("start", 0.0)
        if page > len(story.sentences) + 1 or start > _LONGEST_STORY_SECONDS:
            raise HTTPException(404)
        clip = self._services.read_page(shelf, story, page, start)
        return at_the_familys_volume(self._services, clip)

    def _retitle(self, change: _Title) -> None:
        self._shelf().retitle(change.story, change.title)

    def _set_title_plays(self, change: _TitlePlaying) -> None:
        self._shelf().set_title_plays(change.story, change.plays)

    def _correct(self, change: _CaptionChange) -> None:
        self._shelf().correct(change.story, change.index, change.caption)

    async def _delete(self, request: Request) -> Response:
        deletion = msgspec.json.decode(await request.body(), type=_Deletion)
        home, shelf = self._services.home, self._shelf()
        part = names.TITLE if deletion.index == "title" else deletion.index
        await run_in_threadpool(delete_for_good, home, shelf, deletion.story, part)
        return Response(status_code=204, headers=_warning(shelf.notices))


def _warning(sentences: list[Message]) -> dict[str, str]:
    """A browser refuses a header that is too long."""
    if not sentences:
        return {}
    text = " ".join(worded(sentence)[:500] for sentence in first_few(sentences))
    return {"x-warning": quote(text, errors="replace")}


def _page_of(shelf: Shelf, wanted: int) -> tuple[int, int, list[str]]:
    """The nearest page that there is, how many there are, and its stories' ids."""
    ids = []
    with suppress(FileNotFoundError):
        ids = names.newest_first(n for n in os.listdir(shelf.folder) if not n.startswith("."))
    return _paged(ids, wanted)


def _paged(everything: list[T], wanted: int) -> tuple[int, int, list[T]]:
    pages = max(1, math.ceil(len(everything) / COVERS_PER_PAGE))
    page = max(1, min(wanted, pages))
    return page, pages, everything[(page - 1) * COVERS_PER_PAGE : page * COVERS_PER_PAGE]


def _friend(story: Story) -> dict[str, Any] | None:
    if not (story.with_a_friend and (name := story.with_a_friend.friend_as_answer())):
        return None
    inventor = {"teller": name.teller, "teller_name": name.teller_name}
    return {"story": story.id, "name": name.caption, "guessed": name.is_guess, **inventor}


def _cover(story: Story) -> dict[str, Any]:
    shown = {
        key: getattr(story, key) for key in ("id", "title", "world", "created", "complete", "demo")
    }
    tiles = [sentence.tile for sentence in story.sentences]
    return {**shown, "guessed": story.title_is_guess, "tiles": tiles}
