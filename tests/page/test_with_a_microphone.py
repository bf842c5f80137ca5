"""The real host, hearing simulated children, beside a real browser."""

import queue
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.harness.simulating import Simulation
from tests.page.browsing import eventually
from voice_game.app.page import open_page


class Watched(Simulation):
    """At each question the game's clock stands still until the test has dealt with it."""

    def __init__(self):
        super().__init__(options={"story_length": "short"})
        self.page, self._asked, self._dealt_with = None, queue.Queue(), queue.Queue()
        self.answer = self._hand_over

    def until(self, topic):
        """Earlier questions get the obliging answer."""
        self._dealt_with.put(None)
        while (question := self._asked.get(timeout=120))["topic"] != topic:
            self.oblige(question)
            self._dealt_with.put(None)
        return question

    def let_go(self):
        self.answer = self.oblige
        self._dealt_with.put(None)

    def _hand_over(self, question):
        if question["id"] == 1:
            self._dealt_with.get()
        self._asked.put(question)
        self._dealt_with.get()

    def _read(self, event):
        self.page.read(event)
        super()._read(event)


@pytest.mark.full
def test_the_sign_mute_and_a_retell_by_touch_alone(visit, a_family_that_knows_the_game):
    def touch(question, option):
        expect(tab.locator("body")).to_have_attribute("data-question", str(question["id"]))
        with tab.expect_response("**/answer"):
            tab.locator(f"#answers [data-option={option}]").tap()

    game = Watched()
    with open_page(game.household, game.inputs) as game.page, ThreadPoolExecutor(1) as thread:
        evening = thread.submit(game.run, watched=True)
        try:
            tab = visit(game.page.url, "phone")
            sign = tab.locator("#sign")
            question = game.until("world")
            expect(sign).to_have_text("Listening")
            game.oblige(question)
            first = game.until("sentence")
            expect(sign).to_have_text("Recording")
            game.oblige(first)

            second = game.until("sentence")
            tab.tap("#mute")
            expect(sign).to_have_text("Muted")
            game.oblige(second)
            again = game.until("sentence")
            assert game.events("heard", id=second["id"], answer=None)
            assert [kept["index"] for kept in game.events("kept")] == [0]
            tab.tap("#mute")
            eventually(tab, lambda: not game.inputs.muted)
            expect(sign).to_have_text("Recording")
            game.oblige(again)

            touch(game.until("listen"), "change")
            assert game.kept(0)[1].seconds > 0.5
            touch(game.until("part"), first["tile"])
            retell = game.until("sentence")
            expect(tab.locator(".bed[aria-current] h2")).to_have_text(first["player"].title())
            expect(tab.locator(".path [aria-current] img")).to_have_attribute(
                "src", f"picture/{first['tile']}"
            )
            touch(retell, "done")
            picking = game.until("picture")
            picture = game.events("question")[-1]["options"][0]
            touch(picking, picture["id"])
            touch(game.until("take"), "new-take")
            game.let_go()
            assert evening.result(120) == "finished"
        finally:
            game.interrupt()
            game.let_go()
    sentence, voice = game.kept(0)
    assert (voice, picture["word"] in sentence.text) == (None, True)
