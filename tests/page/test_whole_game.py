"""The real conversation and host, played from a real browser."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import asdict

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.harness.quick_engines import quickened
from voice_game.app.evening import Plan, run_evening
from voice_game.app.household import household_for
from voice_game.app.page import open_page
from voice_game.audio.device import Block, Playback
from voice_game.events import QuestionOpened
from voice_game.family.settings import change_setting
from voice_game.host.inputs import Inputs, Press
from voice_game.stories.shelf import Shelf


class NoSoundDevice:
    has_speaker = has_microphone = microphone_lost = speaker_lost = False
    speaker_rate = microphone_rate = 16_000

    def __init__(self):
        self.playback = Playback()
        self._blocks = 0

    def now(self):
        return self._blocks * 0.02

    def await_worker(self, result):
        wait([result])

    def close_microphone(self):
        pass

    def read(self):
        time.sleep(0.02)
        self._blocks += 1
        return Block(np.zeros(320, np.float32), np.zeros(320, np.float32))


class Hurried(NoSoundDevice):
    """For a watched evening, whose lines take their time."""

    def read(self):
        self._blocks += 1
        return Block(np.zeros(320, np.float32), self.playback.take(320))


@contextmanager
def playing(game, players=2):
    household, events = household_for(), []
    inputs = Inputs(has_microphone=False, type_ahead=household.settings.answering == "voice")
    with open_page(household, inputs) as page, ThreadPoolExecutor(1) as thread:
        plan, readers = Plan(game, players=players, seed=3), [events.append, page.read]
        evening = thread.submit(run_evening, household, NoSoundDevice(), plan, inputs, readers)
        try:
            yield page.url, events, evening
        finally:
            inputs.interrupt()


def assert_told_with_the_first_pictures(story, events):
    asked = (each for each in events if isinstance(each, QuestionOpened) and each.options)
    firsts = [each.options[0].word for each in asked if each.topic in ("sentence", "picture")]
    for word, sentence in zip(firsts, story.sentences, strict=True):
        assert word in sentence.text[sentence.answer_at :]


def questions(tab, events):
    """Each question once the tab shows it, until the tab says goodbye."""
    asked = ""
    for _ in range(400):
        waiting = f'body:not([data-question=""], [data-question="{asked}"])'
        tab.locator(f'{waiting}, #sign[data-doing="ended"]').first.wait_for()
        if tab.locator('#sign[data-doing="ended"]').count():
            return
        asked = tab.locator("body").get_attribute("data-question")
        for event in events:
            opened = isinstance(event, QuestionOpened)
            if opened and str(event.id) == asked and event.topic != "reading":
                yield asdict(event)
    pytest.fail("the game does not end")


@pytest.mark.full
def test_a_whole_game_by_touch_with_a_reload_and_a_second_tab(visit, home):
    with playing("dodo") as (url, events, evening):
        tab, draws = visit(url, "phone"), 0
        for question in questions(tab, events):
            toucher = tab
            draws += question["topic"] == "draw"
            if question["topic"] == "draw" and draws == 6:
                scene = tab.locator("#scene").aria_snapshot()
                assert ": found" in scene
                tab.reload()
                toucher = visit(url, "laptop")
                for each in (tab, toucher):
                    expect(each.locator(".bed")).to_have_count(2)
                    assert each.locator("#scene").aria_snapshot() == scene
            toucher.locator("#answers button").first.tap()
        assert evening.result(30) == "finished"
        (story,) = Shelf(home / "stories").stories()
        assert draws > 6
        assert story.complete
        assert_told_with_the_first_pictures(story, events)
        expect(tab.locator(".path .tile")).to_have_count(len(story.sentences))
        expect(tab.locator(f'.path .start img[src$="{story.world}"]')).to_be_visible()
        expect(tab.locator(".things [data-found]")).to_have_count(10)
        expect(tab.locator('.sleeper img[src$="-asleep"]')).to_have_count(2)
    expect(tab.locator("#sign")).to_have_text("See you soon!")
    assert tab.evaluate("[...document.images].every((image) => image.naturalWidth)")


@pytest.mark.full
def test_a_whole_story_by_one_switch(visit, home):
    change_setting(home, "answering", "one-switch")
    change_setting(home, "pace", "30")
    with playing("tell") as (url, events, evening):
        tab = visit(url)
        for question in questions(tab, events):
            lit = tab.locator('#answers [aria-current="true"]')
            expect(lit).to_have_attribute("data-option", question["focus"])
            tab.keyboard.press("Enter")
        assert evening.result(30) == "finished"
    (story,) = Shelf(home / "stories").stories()
    assert_told_with_the_first_pictures(story, events)


@pytest.mark.full
def test_with_no_microphone_a_tile_offers_its_pictures_at_once_and_still_takes_typing(home):
    change_setting(home, "story_length", "short")
    inputs, offered = Inputs(has_microphone=False, type_ahead=True), []

    def answer(event):
        if not isinstance(event, QuestionOpened) or event.topic == "reading":
            return
        assert event.topic != "picture"
        if event.topic != "sentence":
            inputs.put(Press("line", ""))
            return
        offered.append(event.options[1])
        typed, touched = (
            Press("line", "A big green pancake."),
            Press("option", offered[-1].id, event.id),
        )
        inputs.put(typed if len(offered) == 1 else touched)

    plan = Plan("tell", players=2, seed=3, watched=True)
    household = quickened(household_for(), None, brief=True)
    assert run_evening(household, Hurried(), plan, inputs, [answer]) == "finished"
    typed, *touched = Shelf(home / "stories").stories()[0].sentences
    assert typed.text.endswith("A big green pancake.")
    assert all(pick.word in told.text for told, pick in zip(touched, offered[1:], strict=True))
