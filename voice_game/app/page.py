"""Serves the page, beside a game or with none."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from voice_game.app.household import Household, household_for
from voice_game.app.studio import Studio
from voice_game.audio.samples import Clip
from voice_game.conversation.steps import TITLE
from voice_game.errors import GameError
from voice_game.host.inputs import Inputs
from voice_game.log import logged
from voice_game.page.browser import opening_browser
from voice_game.page.server import PageServer
from voice_game.page.services import PageServices
from voice_game.page.state import PageState
from voice_game.sharing.export import ExportOrder
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story


@contextmanager
def open_page(household: Household, inputs: Inputs | None) -> Iterator[PageServer]:
    """With no `inputs` there is no game, and the page opens on the shelf."""
    with (
        page_services(lambda: household) as services,
        closing(PageServer(services, PageState(inputs))) as server,
        opening_browser(server.url, server.serving),
    ):
        yield server


@contextmanager
def page_services(in_use: Callable[[], Household]) -> Iterator[PageServices]:
    """They follow the household that `in_use` gives, and the changes to its files."""
    given = household = in_use()

    icons_language = ""

    def current() -> Household:
        nonlocal given, household, icons_language
        if in_use() is not given:
            given = household = in_use()
        with logged("The page keeps its earlier settings", GameError):
            household = household.refreshed()
        if icons_language != (icons_language := household.language.code):
            from voice_game.launcher.installing import follow_family_language  # It loads Pillow.

            follow_family_language()
        return household

    with closing(_Storyteller(current)) as teller:
        yield PageServices(
            household.home,
            lambda: current().settings,
            lambda: current().language,
            lambda name: current().picture(name),
            _export,
            teller.read_page,
            _speak,
            lambda name: current().effects().clip(name),
        )


def _speak(text: str) -> Clip:
    from voice_game.app.saying import spoken

    return spoken(household_for(), text)


def _export(stories: Shelf, order: ExportOrder, out: Path, report: Callable[[float], None]) -> None:
    from voice_game.app.exporting import export_to

    export_to(stories, order, out, report, in_instalments=True)


class _Storyteller:
    """Reads stories for the browser. A voice is loaded only once a story needs it."""

    def __init__(self, household: Callable[[], Household]) -> None:
        self._household = household
        self._edition: object = None
        self._studios: dict[str, Studio] = {}
        self._turn = threading.Lock()

    def read_page(self, stories: Shelf, story: Story, page: int, start: float) -> Clip:
        with self._turn:
            if (edition := self._household().edition) != self._edition:
                self.close()
                self._studios, self._edition = {}, edition
            if story.language not in self._studios:
                self._studios[story.language] = Studio(household_for(story_language=story.language))
            return self._studios[story.language].piece(stories, story, TITLE + page, start)

    def close(self) -> None:
        for studio in tuple(self._studios.values()):
            studio.close()
