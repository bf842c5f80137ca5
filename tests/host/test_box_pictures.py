"""Remembering the pictures of a family's real box."""

import pytest

from tests.harness.paper import LANGUAGES
from tests.harness.running import typed_game
from tests.harness.simulating import Simulation, listening
from voice_game.family.box_pictures import remember_picture
from voice_game.family.own_tiles import load_own_tiles


def names(home):
    return [tile.name for tile in load_own_tiles(home).values()]


@pytest.mark.parametrize(
    ("language", "said", "kept"),
    [
        ("en", "Um, it's a lawnmower!", ["a lawnmower"]),
        ("fr", "Euh… C’est une tondeuse.", ["une tondeuse"]),
        ("en", "[Lawnmower]\nsound = x", ["lawnmower sound x"]),
        ("en", "A castle.", []),
        ("en", "Stop!", []),
        ("en", "I don't know.", []),
        ("en", "Um.", []),
        ("en", "my sister has one of those at school", []),
    ],
)
def test_only_a_short_new_name_is_kept_and_only_once(home, language, said, kept):
    results = [remember_picture(home, LANGUAGES[language], said) for _ in range(2)]
    assert (names(home), results) == (kept, [bool(kept), False])


@pytest.mark.full
@pytest.mark.parametrize("agreed", [True, False])
def test_a_picture_is_known_tomorrow_only_if_a_parent_agreed(home, agreed):
    flags = ("play", "dodo", "--players", "2", "--real-box", *["--remember-pictures"] * agreed)
    stop = {"stop": ["good night"], "resume": ["no"]}
    typed_game(*flags, answers={"tile": ["story tile", "stop"], "cue": ["A lawnmower"], **stop})
    tomorrow = typed_game(*flags, answers={"tile": ["the lawnmower", "stop"], **stop})
    said = [event["text"] for event in tomorrow.trace if event["event"] == "say"]
    assert any("lawnmower" in text for text in said) == agreed == bool(names(home))


@pytest.mark.full
@pytest.mark.usefixtures("whisper_models")
def test_a_name_that_is_spoken_clearly_is_kept(home):
    options = {"real_box": "yes", "remember_pictures": "yes"}
    evening = Simulation(real=["captions"], options=options)
    evening.on(listening("cue"), lambda _: evening.say("It's a yellow bicycle"))
    evening.stop_at(listening("tile", player="bear"))
    evening.run("dodo")
    assert names(home) == ["a yellow bicycle"]
    assert "I'll remember that picture" in evening.said
