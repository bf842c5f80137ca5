"""What a story gains from real sound: a title, a word picked up, and a quick start."""

import pytest

from tests.harness import voices
from tests.harness.simulating import Simulation, listening
from tests.host.test_reading import shelve
from voice_game import folders
from voice_game.stories.shelf import Shelf


@pytest.mark.full
def test_the_recorded_title_is_kept_apart_from_the_sentences_and_opens_the_read_back():
    evening = Simulation(options={"story_length": "short"})
    assert evening.run() == "finished"
    story = Shelf(folders.home() / "stories").get("last")
    assert story.world
    assert len(story.sentences) == len(evening.told)
    voices.assert_heard_in_order([voices.spoken(voices.TITLE), *evening.told], evening.played())


def test_browsing_plays_the_childs_own_title():
    shelf, story = shelve(gains=(1,))
    shelf.keep_title(story, voices.spoken(voices.TITLE))
    evening = Simulation()
    evening.on(listening("menu"), lambda _: evening.press("line", "story"))
    evening.on(listening("story"), lambda _: evening.press("line", "another"))
    evening.stop_at(listening("story"))
    evening.run("")
    assert voices.find(voices.spoken(voices.TITLE), evening.played())[1] > 0.9


@pytest.mark.full
@pytest.mark.parametrize(
    ("words", "picked"), [("They all ate a big cake", True), ("They all went very fast", False)]
)
def test_a_thing_that_a_child_clearly_named_is_said_back(words, picked):
    evening = Simulation(real=["captions"])
    evening.on(listening("sentence"), lambda _: evening.say(words))
    evening.stop_at(listening("sentence", player="bear"))
    evening.run()
    assert ("A cake!" in evening.said) == picked


@pytest.mark.full
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_first_evening_reaches_its_first_draw_within_40_seconds(language, home):
    (home / "memory.json").unlink()
    evening = Simulation(language, real=["narrator"])
    evening.stop_at(listening("draw"))
    evening.run("dodo")
    assert evening.events("listen", topic="draw")[0]["t"] < 40
