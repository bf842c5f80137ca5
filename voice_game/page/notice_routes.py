"""What is wrong with the files that a parent edits."""

from msgspec import Struct
from starlette.routing import Route

from voice_game.family.file_notices import Remedy, file_notices, mend
from voice_game.messages import worded
from voice_game.page.posting import post
from voice_game.page.services import PageServices
from voice_game.page.worded_json import WordedJSON


class _Mending(Struct):
    sentence: str
    remedy: Remedy


def notice_routes(services: PageServices) -> list[Route]:
    home = services.home

    def mend_shown(given: _Mending) -> None:
        for notice in file_notices(home):
            if (worded(notice.sentence), notice.remedy) == (given.sentence, given.remedy):
                mend(home, notice)

    return [
        Route("/notices", lambda _: WordedJSON([each._asdict() for each in file_notices(home)])),
        post("/mend", _Mending, mend_shown),
    ]
