"""A page to visit, with made-up events or a shelf behind it."""

import itertools
from argparse import Namespace
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.harness.worlds import PICTURES
from tests.stories.making import chirp
from voice_game.app.household import household_for
from voice_game.app.page import open_page
from voice_game.conversation.question import COMMANDS
from voice_game.events import Button, LineSpoken, ListeningBegan, QuestionOpened
from voice_game.games.dodo.tiles import THINGS
from voice_game.host.inputs import Inputs
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence

SIZES = {
    "small phone": (320, 568),
    "phone": (390, 760),
    "phone on its side": (760, 360),
    "tablet": (820, 1100),
    "laptop": (1366, 720),
}
HOSTILE = "<img src=x onerror=alert(1)><b>&amp;{title}</b>"


class Staged:
    """The real server and page, with the test in the game's place."""

    def __init__(self, page, inputs, language):
        self.url, self.inputs, self.language = page.url, inputs, language
        self.words = language.section("page")
        self.emit = page.read
        self.question = None
        self._ids = itertools.count(1)
        self.emit(LineSpoken("Hello!"))

    def ask(
        self,
        kind,
        options=(),
        focus="",
        commands=(*COMMANDS, "join", "leave", "level"),
        topic="any",
        player=None,
    ):
        def named(ids):
            return tuple(Button(each, self.language.form(each)) for each in ids)

        self.question = next(self._ids)
        buttons = named(options), named(commands)
        self.emit(QuestionOpened(self.question, kind, topic, player, *buttons, focus))
        if kind != "reading":
            self.emit(ListeningBegan(self.question, player, kind, topic))

    def shown_in(self, tab):
        expect(tab.locator("body")).to_have_attribute("data-question", str(self.question))

    def press_from(self, tab):
        for _ in range(500):
            if press := self.inputs.take(self.question):
                return press.kind, press.value
            tab.wait_for_timeout(20)
        return None


@contextmanager
def staged(language="en", game=True):
    household, inputs = household_for(Namespace(language=language)), Inputs() if game else None
    with open_page(household, inputs) as page:
        yield Staged(page, inputs, household.language)


def dodo_view(players=("bear", "rabbit"), tiles=4, **changes):
    seated = [
        {"id": name, "animal": name.split("-")[-1], "away": False, "things": THINGS[seat % 2 :: 2]}
        for seat, name in enumerate(players)
    ]
    view = {"game": "dodo", "boards": True, "players": seated, "turn": 0, "drawn": None}
    return {**view, "path": PICTURES[:tiles], "lit": None, "asleep": False, **changes}


def shelve(
    home,
    title="The castle story",
    tiles=PICTURES[:2],
    teller="Bear",
    caption="It was big",
    world="",
):
    shelf = Shelf(home / "stories")
    story = shelf.begin(title, "en", world=world)
    for index, tile in enumerate(tiles):
        told = Sentence(index, tile, tile, "bear", teller, caption="", caption_state="none")
        shelf.set_guess(story, shelf.keep(story, told, chirp(index)), caption, sure=False)
    shelf.finish(story)
    return story


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def eventually(tab, condition):
    for _ in range(200):
        if condition():
            return
        tab.wait_for_timeout(50)
    pytest.fail("it never came true")


def pass_gate(tab, words):
    tab.get_by_role("button", name=words["adults"]).click()
    press_gate_numbers(tab, words)
    expect(tab.locator(".sheet h2")).to_have_text(words["stories"])


def press_gate_numbers(tab, words):
    digits = words["digits"].split()
    for name in tab.locator("#gate").inner_text().rstrip(".").split(":")[-1].split(","):
        tab.get_by_role("button", name=str(digits.index(name.strip()) + 1), exact=True).click()


def axe_findings(tab):
    """Every rule of WCAG 2.2 AA, and axe's best practices too."""
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    # Preloading copies style sheets inline, which the page's policy forbids.
    options = {"runOnly": tags, "resultTypes": ["violations"], "preload": False}
    found = Axe().run(tab, options=options).response
    return [(rule["id"], node["html"]) for rule in found["violations"] for node in rule["nodes"]]
