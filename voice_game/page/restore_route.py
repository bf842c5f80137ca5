"""Restoring a backup that an adult chooses on the page."""

from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from voice_game.errors import GameError
from voice_game.family.uploads import explaining_disk_faults
from voice_game.messages import Message, replaced
from voice_game.page.export_routes import first_few
from voice_game.page.guard import RESTORE
from voice_game.page.worded_json import WordedJSON
from voice_game.scratch import scratch_folder
from voice_game.sharing.archive import import_archive
from voice_game.stories.shelf import Shelf


def restore_route(home: Path) -> Route:
    async def restore(request: Request) -> Response:
        with explaining_disk_faults(), scratch_folder(home, "upload") as folder:
            with open(path := folder / "backup.zip", "wb") as file:
                async for piece in request.stream():
                    file.write(piece)
            try:
                report = await run_in_threadpool(import_archive, Shelf(home / "stories"), path)
            except GameError as error:
                raise GameError(
                    replaced(error.message, str(path), Message("page.that_file"))
                ) from error
        parts = ("added", "already_there", "children", "tiles")
        counts = {part: len(getattr(report, part)) for part in parts}
        notices = first_few([*report.losses, *report.notices])
        return WordedJSON({"counts": counts, "partly": bool(report.losses), "notices": notices})

    return Route(RESTORE, restore, methods=["POST"])
