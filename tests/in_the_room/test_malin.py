"""Malin ma ligne against the unmodified program, in real time."""

import pytest

from tests.harness.room import Room
from tests.harness.running import game_in, needs_room
from voice_game.family.settings import change_setting

pytestmark = [
    pytest.mark.realtime,
    pytest.mark.full,
    needs_room,
    pytest.mark.usefixtures("whisper_models"),
]


def test_two_children_play_a_whole_game_by_voice_each_at_their_own_level(home):
    for child, level in {"Ann": "first", "Ben": "full"}.items():
        change_setting(home, "malin_level", level, child=child)
    arguments = ("play", "malin", "--players", "2", "--seed", "8")
    with Room(echo=0.3, noise_db=-60) as room, game_in(room, *arguments) as game:
        assert game.finish() == "finished"
    asked = {(question["player"], question["topic"]) for question in game.events("listen")}
    assert {("rabbit", "tune"), ("bear", "tile"), ("bear", "place")} <= asked
    assert {"lay", "point", "bonus-line"} <= {effect["name"] for effect in game.events("effect")}
    said = [line["text"] for line in game.events("say")]
    assert "And that's the game!" in said
    assert "I'll play this one for you." not in said
    assert game.seen[-1]["t"] < 15 * 60
