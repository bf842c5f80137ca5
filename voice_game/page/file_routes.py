"""The page's own files, its pictures and its words."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from voice_game import assets
from voice_game.family.pictures import PictureError, shareable_picture
from voice_game.log import logged
from voice_game.page.pictures import FALLBACK, picture_for
from voice_game.page.services import PageServices

STATIC = Path(__file__).parent / "static"
# Not left to the system's table, which on Windows may call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# Even opened in a tab of its own, a picture runs no script.
_PICTURE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class FileRoutes:
    def __init__(self, services: PageServices, *, has_game: bool) -> None:
        self._services = services
        self._has_game = has_game
        self._files = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*.*")}
        self._files |= {f"views/{p.parent.name}{p.suffix}": p for p in assets.files("view.*")}

    def routes(self) -> list[Route]:
        front = "table.html" if self._has_game else "shelf.html"
        return [
            Route("/", lambda request: static_file(self._files[front])),
            Route("/table", lambda request: static_file(self._files["table.html"])),
            Route("/shelf", lambda request: static_file(self._files["shelf.html"])),
            Route("/static/{name:path}", self._static),
            Route("/picture/{name:path}", self._picture),
            Route("/words", self._words),
        ]

    def _static(self, request: Request) -> Response:
        if not (path := self._files.get(request.path_params["name"])):
            raise HTTPException(404)
        return static_file(path)

    def _picture(self, request: Request) -> Response:
        name = request.path_params["name"]
        path = picture_for(name, self._services.picture)
        headers = {"content-security-policy": _PICTURE_POLICY}
        # A family's photographs stay out of the browser's cache, as does the lack of one.
        if path.is_relative_to(assets.PACKAGE) and not name.startswith(assets.OWN_PICTURE):
            headers["cache-control"] = "private, max-age=86400"
        with logged("A picture cannot be shown", PictureError):
            data, media_type = shareable_picture(path)
            return Response(data, headers=headers, media_type=media_type)
        return static_file(FALLBACK, headers)

    def _words(self, request: Request) -> Response:
        language, settings = self._services.language(), self._services.settings()
        # The page cannot tell who is at the switch, so it suits the slowest.
        users = [child for child in settings.children if "switch" in child.answering]
        ways = {user.answering for user in users} or {settings.answering}
        return JSONResponse(
            {
                "language": language.code,
                "page": language.section("page"),
                "names": {noun: language.form(noun) for noun in language.section("nouns")},
                "views": [path.parent.name for path in assets.files("view.js")],
                "pace": max((user.pace for user in users), default=settings.pace),
                "switches": any("switch" in way for way in ways),
                "twoSwitches": ways == {"two-switch"},
            }
        )


def static_file(path: Path, headers: dict[str, str] | None = None) -> Response:
    return FileResponse(path, headers=headers, media_type=_TYPES.get(path.suffix.lower()))
