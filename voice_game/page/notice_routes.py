"""What is wrong with the files that a parent edits."""

from msgspec import Struct
from starlette.responses import JSONResponse
from starlette.routing import Route

from voice_game.family.file_notices import FileNotice, Remedy, file_notices, mend
from voice_game.page.posting import post
from voice_game.page.services import PageServices


class _Mending(Struct):
    sentence: str
    remedy: Remedy


def notice_routes(services: PageServices) -> list[Route]:
    home = services.home
    return [
        Route("/notices", lambda _: JSONResponse([each._asdict() for each in file_notices(home)])),
        post("/mend", _Mending, lambda given: mend(home, FileNotice(given.sentence, given.remedy))),
    ]
