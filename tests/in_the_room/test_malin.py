"""Malin ma ligne against the unmodified program, in real time."""

import pytest

from tests import voices
from tests.room import Room
from tests.running import game_in, needs_room

pytestmark = [
    pytest.mark.realtime,
    pytest.mark.full,
    needs_room,
    pytest.mark.usefixtures("whisper_models"),
]


def test_two_children_play_a_whole_game_by_voice_each_at_their_own_level():
    arguments = ("play", "malin", "--players", "2", "--seed", "8")
    with Room(echo=0.3, noise_db=-60) as room, game_in(room, *arguments) as game:

        def answer(question):
            if question["topic"] == "level" and question["player"] == "bear":
                game.say(voices.spoken("expert"))
            else:
                game.speak(question)

        assert game.finish(answer) == "finished"
    asked = {(question["player"], question["topic"]) for question in game.events("listen")}
    assert {("rabbit", "move"), ("bear", "tile"), ("bear", "place")} <= asked
    assert {"lay", "point", "bonus-line"} <= {effect["name"] for effect in game.events("effect")}
    said = [line["text"] for line in game.events("say")]
    assert "And that's the game!" in said
    assert "I'll play this one for you." not in said
    assert game.seen[-1]["t"] < 15 * 60
