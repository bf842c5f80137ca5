"""Exports from the page. A film takes minutes, so each is a job that the page asks after."""

import logging
import shutil
import threading
import time
from datetime import date
from pathlib import Path

import msgspec
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from voice_game.errors import GameError
from voice_game.log import described
from voice_game.messages import Message, reason_of
from voice_game.page.services import PageServices
from voice_game.page.worded_json import WordedJSON
from voice_game.scratch import scratch_folder
from voice_game.sharing.export import FOLDER, SUFFIXES, ExportOrder, file_name, safe_name
from voice_game.sharing.selection import SEVERAL
from voice_game.stories.deleting import EXPORTING
from voice_game.stories.shelf import Shelf

_ABANDONED_SECONDS = 150  # A browser wakes a hidden tab only once a minute.
_MOST_NOTICES = 3


def first_few(sentences: list[Message]) -> list[Message]:
    more = len(sentences) - _MOST_NOTICES
    return sentences[:_MOST_NOTICES] + (
        [Message("page.more_like_these", count=more)] if more > 0 else []
    )


class _Abandoned(Exception):
    """The adult has cancelled the export, or closed the page."""


class _ExportJob:
    """Its private folder holds children's voices, so goes as soon as nobody wants the file."""

    def __init__(self, services: PageServices, shelf: Shelf, order: ExportOrder, name: str) -> None:
        self.shelf = shelf
        self.done = 0.0
        self.file: Path | None = None
        self.failure: GameError | None = None
        self.unwanted = threading.Event()
        self.asked_after = time.monotonic()
        self._token: Path | None = None  # Deleting a story or a sentence erases it.
        threading.Thread(target=self._run, args=(services, order, name), daemon=True).start()

    def _run(self, services: PageServices, order: ExportOrder, name: str) -> None:
        try:
            with scratch_folder(services.home, EXPORTING) as folder:
                (token := folder / ".current").touch()
                self._token, out = token, folder / name
                services.export(self.shelf, order, out, self._report)
                if order.kind == FOLDER:  # A browser can only download a file.
                    out = Path(shutil.make_archive(str(out), "zip", out))
                self.file = out
                while not self.unwanted.wait(1):
                    self._report(1)
        except _Abandoned:
            self.unwanted.set()
        except GameError as error:
            self.failure = error
        except Exception as error:
            logging.getLogger(__name__).error("An export failed: %s", described(error))
            cause = reason_of(error) if isinstance(error, OSError) else type(error).__name__
            self.failure = GameError(Message("page.export_failed", cause=cause))

    def check_current(self) -> None:
        if self._token and not self._token.exists():
            raise GameError(Message("page.export_outdated"))

    def _report(self, done: float) -> None:
        self.done = done
        self.check_current()
        if self.unwanted.is_set() or time.monotonic() - self.asked_after > _ABANDONED_SECONDS:
            raise _Abandoned


class ExportRoutes:
    def __init__(self, services: PageServices) -> None:
        self._services = services
        # Each job is found by the number that the page gave it.
        self._jobs: dict[int, _ExportJob] = {}

    def routes(self) -> list[Route]:
        return [
            Route("/export/{job:int}", self._start, methods=["POST"]),
            Route("/export/{job:int}/progress", self._progress),
            Route("/export/{job:int}/file", self._download),
            Route("/export/{job:int}/cancel", self._cancel, methods=["POST"]),
        ]

    async def _start(self, request: Request) -> Response:
        order = msgspec.json.decode(await request.body(), type=ExportOrder)
        if order.kind not in (*SUFFIXES, FOLDER):
            raise GameError(Message("page.export_kind", suffixes=list(SUFFIXES), folder=FOLDER))
        shelf = Shelf(self._services.home / "stories")
        name = await run_in_threadpool(self._name, shelf, order)
        self._jobs[request.path_params["job"]] = _ExportJob(self._services, shelf, order, name)
        return Response(status_code=204)

    def _name(self, shelf: Shelf, order: ExportOrder) -> str:
        words = self._services.language().section("storybook")
        if order.stories in SEVERAL:
            title = words["collection"]
            name = f"{safe_name(f'{title} {order.child} {date.today()}')}.{order.kind}"
        else:
            name = file_name(shelf.get(order.stories), order.kind, words["guessed"])
        return name.replace(f".{FOLDER}", "-mp3")

    def _job(self, request: Request) -> _ExportJob:
        job = self._jobs.get(request.path_params["job"])
        if not job or job.unwanted.is_set():
            raise HTTPException(404)
        return job

    def _progress(self, request: Request) -> Response:
        job = self._job(request)
        job.asked_after = time.monotonic()
        if job.failure:
            raise job.failure
        ready, losses = job.file is not None, job.shelf.losses
        notices = first_few(losses or job.shelf.notices)
        return WordedJSON(
            {"done": job.done, "ready": ready, "partly": bool(losses), "notices": notices}
        )

    def _download(self, request: Request) -> Response:
        job = self._job(request)
        if not job.file:
            raise HTTPException(404)
        job.check_current()
        return FileResponse(
            job.file,
            filename=job.file.name,
            media_type="application/octet-stream",
            background=BackgroundTask(job.unwanted.set),
        )

    def _cancel(self, request: Request) -> Response:
        self._job(request).unwanted.set()
        return Response(status_code=204)
