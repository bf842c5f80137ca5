"""The files of the phone's page and of the pairing page."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from voice_game.page.file_routes import STATIC, static_file

_OWN = Path(__file__).parent / "static"
_FILES = {
    **{f"static/{path.relative_to(STATIC).as_posix()}": path for path in STATIC.rglob("*.*")},
    **{f"phone/{path.name}": path for path in _OWN.iterdir()},
}


def file_routes(front: str, *folders: str) -> list[Route]:
    """`front` is the file at the root."""

    def file(request: Request) -> Response:
        if not (path := _FILES.get(request.url.path.split("/", 2)[2])):
            raise HTTPException(404)
        return static_file(path)

    return [
        Route("/", lambda _: static_file(_OWN / front)),
        *(Route(f"/{folder}/{{name:path}}", file) for folder in folders),
    ]
