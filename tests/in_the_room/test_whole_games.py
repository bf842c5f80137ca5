"""Whole games against the unmodified program, in real time."""

import time

import pytest

from tests.harness.room import Room
from tests.harness.running import game_in, listed_stories, needs_room
from tests.harness.voices import assert_heard_in_order
from tests.stories.making import chirp
from voice_game.audio.files import write_sound
from voice_game.family.settings import change_setting

pytestmark = [pytest.mark.realtime, needs_room, pytest.mark.usefixtures("whisper_models")]


@pytest.mark.usefixtures("a_family_that_knows_the_game")
def test_a_child_tells_a_short_story_hears_it_and_falls_asleep(home):
    # The least that makes a whole evening: two sentences, a hasty narrator and no long tunes.
    for setting in {
        "time_limit": "1",
        "voice": "piper",
        "speed": "2",
        "sleep_sounds": "world",
    }.items():
        change_setting(home, *setting)
    change_setting(home, "animal", "bear", child="Sam")
    (home / "tiles").mkdir()
    write_sound(home / "tiles" / "blip.wav", chirp())
    (home / "tiles" / "tiles.ini").write_text(
        "[lullaby]\nsound=blip.wav\n[goodnight]\nsound=blip.wav"
    )
    arguments = ("play", "tell", "--players", "1", "--seed", "1")
    with Room(echo=0.3, noise_db=-60) as room, game_in(room, *arguments) as game:
        game.play_until({"event": "listen"})
        game.speak(game.seen[-1])
        assert room.microphone_is_open()
        game.play_until({"event": "sleep"})
        room.wait_for_sound(5, since=time.monotonic() + 1)
        assert not room.microphone_is_open()
        game.press()
        assert game.finish() == "finished"
        assert_heard_in_order(game.told, game.played_since(game.events("kept")[-1]["seen_at"]))
    listened, heard = game.events("listen"), game.events("heard")
    assert [each["id"] for each in listened] == [each["id"] for each in heard]
    assert heard[0]["answer"] == listened[0]["default"]
    (story,) = listed_stories()
    assert story["complete"]
    assert story["sentences"] == len(game.told) == 2


@pytest.mark.full
def test_two_children_play_tell_a_story_and_hear_it_tonight_and_tomorrow():
    with Room(echo=0.3, noise_db=-60) as room:
        with game_in(room, "play", "dodo", "--players", "2", "--seed", "1") as game:
            assert game.finish() == "finished"
            last_kept = game.events("kept")[-1]["seen_at"]
            assert_heard_in_order(game.told, game.played_since(last_kept))
        listened, heard = game.events("listen"), game.events("heard")
        assert [each["id"] for each in listened] == [each["id"] for each in heard]
        assert game.seen[-1]["t"] < 11 * 60
        (story,) = listed_stories()
        assert story["complete"]
        assert story["sentences"] == len(game.told) >= 6

        with game_in(room, "replay", "last") as tomorrow:
            assert tomorrow.finish() == "read"
            assert_heard_in_order(game.told, tomorrow.played_since(tomorrow.started))


@pytest.mark.full
def test_a_game_in_french():
    arguments = ("play", "dodo", "--players", "2", "--seed", "2", "--language", "fr")
    with Room(echo=0.3, noise_db=-60) as room, game_in(room, *arguments, language="fr") as game:

        def answer(question):
            # The recogniser makes little of espeak-ng's French, so a key proves someone is there.
            game.press() if question["topic"] == "awake" else game.speak(question)

        assert game.finish(answer) == "finished"
        assert_heard_in_order(game.told, game.played_since(game.events("kept")[-1]["seen_at"]))
    assert any("pour le dodo" in said["text"] for said in game.events("say"))
    assert listed_stories()[0]["language"] == "fr"
    assert any("Une histoire racontée par" in said["text"] for said in game.events("say"))


@pytest.mark.full
def test_one_switch_plays_everything_from_the_menu_on():
    with (
        Room(noise_db=-60) as room,
        game_in(room, "--answering", "one-switch", "--seed", "3") as game,
    ):

        def answer(question):
            assert question["kind"] in ("any", "scan")
            if question.get("option") in (None, question["default"]):
                game.press()

        assert game.finish(answer) == "finished"
    assert {"game", "animal", "picture"} <= {q["topic"] for q in game.events("listen")}
    assert listed_stories()[0]["complete"]
