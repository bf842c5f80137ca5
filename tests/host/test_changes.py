"""A parent changes things on the page while the evening runs."""

from contextlib import closing

import pytest

from tests.family.test_adding import WOOF
from tests.harness.simulating import Simulation, listening
from voice_game.family.adding import add_message, add_tile
from voice_game.family.children import remove_child, rename_child
from voice_game.family.progress import ProgressStore
from voice_game.family.settings import change_setting


@pytest.fixture(autouse=True)
def zoe(home, a_family_that_knows_the_game):
    change_setting(home, "sleep_sounds", "none")
    change_setting(home, "story_length", "short")
    change_setting(home, "animal", "bear", "Zoe")


def remembered(home):
    with closing(ProgressStore(home)) as progress:
        return [player.profile.name for player in progress.memory().players]


@pytest.mark.full
def test_changes_wait_for_the_game_to_end_and_are_in_the_next_one(home):
    def change(_):
        add_tile(home, {"en": "a tractor"}, None, WOOF)
        add_message(home, "Granny", WOOF)
        rename_child(home, "Zoe", "Lou")

    game = Simulation()
    game.on(listening("game"), lambda _: game.press("line", "tell"), times=2)
    game.on(listening("sentence"), lambda question: change(game.oblige(question)))
    game.on(listening("after"), lambda _: game.press("line", "more"))
    game.on(listening("after"), lambda _: game.press("line", "goodnight"))
    assert game.run("", players=1) == "finished"
    first, _, second = game.said.partition("More it is!")
    assert ("Zoe" in first, "Lou" in first, "tractor" in first) == (True, False, False)
    assert ("Zoe" in second, "Lou" in second, "tractor" in second) == (False, True, True)
    assert "Bear again?" in second
    assert "a good night from Granny" in second
    assert len(game.events("end")) == len(game.events("effect", name="lullaby")) == 1
    assert remembered(home) == ["Lou"]


def test_a_change_before_the_game_is_in_it_and_a_rename_outlasts_a_stopped_game(home):
    game = Simulation()

    def change(_):
        change_setting(home, "answering", "one-switch")
        game.press("line", "no")

    def rename(_):
        rename_child(home, "Zoe", "Lou")
        game.press()

    game.answer = lambda _: game.press()
    game.on(listening("anyone"), change)
    game.on(listening("draw"), rename)
    game.stop_at(lambda event: event["event"] == "listen" and len(game.events("listen")) > 4)
    assert game.run("dodo", players=None) == "interrupted"
    assert game.events("listen", topic="world")[0]["kind"] == "scan"
    assert remembered(home) == ["Lou"]


@pytest.mark.full
def test_a_mistake_in_the_settings_is_reported_and_the_game_goes_on(home):
    game = Simulation()

    def mistype(_):
        (home / "settings.ini").write_text("volume = loud")
        game.press("line", "no")

    game.on(listening("anyone"), mistype)
    game.stop_at(listening("world"))
    game.run(players=None)
    (notice,) = game.events("notice")
    assert "line 1: volume cannot be “loud”" in notice["text"]


def test_a_child_who_is_removed_during_a_game_is_not_saved_again(home):
    game = Simulation()
    game.answer = lambda _: game.press()
    game.on(listening("draw"), lambda _: (remove_child(home, "Zoe"), game.press()))
    game.stop_at(lambda _: len(game.events("listen", topic="draw")) > 2)
    assert game.run("dodo") == "interrupted"
    saved = {path.name: path.read_text("utf-8") for path in home.glob("*.json")}
    assert "saved-game.json" in saved
    assert not [name for name, text in saved.items() if "Zoe" in text]
