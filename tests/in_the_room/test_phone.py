"""Whole evenings with a real browser as the phone, in real time."""

import time

import pytest

from tests.harness import voices
from tests.harness.phones import CANCELLING_ECHO, REFUSING_SOCKETS, browser_path, game_on_phone
from tests.harness.room import Room
from tests.harness.running import listed_stories, needs_room
from tests.harness.wifi import WiFi
from voice_game.audio.files import read_sound
from voice_game.family.settings import change_setting

pytestmark = [
    pytest.mark.full,
    pytest.mark.realtime,
    needs_room,
    pytest.mark.skipif(not all(map(browser_path, ("chromium", "firefox"))), reason="needs both"),
    pytest.mark.usefixtures("a_family_that_knows_the_game"),
]
TELL = ("play", "tell", "--players", "1", "--seed", "1")


def assert_recorded_whole(told, home):
    """Each half second of speech is in its recording, and none has moved, as it would by a gap."""
    takes = sorted(home.glob("stories/*/[0-9][0-9]-*.flac"))
    takes = [read_sound(path) for path in takes if "cue" not in path.name]
    assert len(takes) == len(told)
    for said, take in zip(told, takes, strict=True):
        assert voices.find(said, take)[1] > 0.9


@pytest.mark.parametrize(
    ("browser", "wifi", "script"),
    [
        pytest.param("chromium", WiFi.poor, "", id="chromium-poor"),
        pytest.param("chromium", WiFi.poor, REFUSING_SOCKETS, id="chromium-poor-requests"),
        pytest.param("firefox", WiFi.good, "", id="firefox"),
    ],
)
def test_a_whole_evening(home, browser, wifi, script):
    change_setting(home, "sleep_sounds", "world")
    change_setting(home, "story_length", "short")
    with (
        Room(echo=0.3, noise_db=-60) as room,
        game_on_phone(room, *TELL, browser=browser, wifi=wifi(), script=script) as game,
    ):
        game.play_until({"event": "listen"})
        assert room.microphone_is_open()
        game.speak(game.seen[-1])
        game.play_until({"event": "sleep"})
        room.wait_for_sound(10, since=time.monotonic() + 4)
        assert not room.microphone_is_open()
        game.press()
        assert game.finish() == "finished"
        read_back = game.played_since(game.events("kept")[-1]["seen_at"])
    assert [event["event"] for event in game.seen[:2]] == ["phone", "paired"]
    assert not game.events("notice")
    assert bool(game.wifi.stalls) == (wifi == WiFi.poor)
    assert listed_stories()[0]["complete"]
    assert_recorded_whole(game.told, home)
    voices.assert_heard_in_order(game.told, read_back)


@pytest.mark.parametrize("script", ["", CANCELLING_ECHO], ids=["raw", "cancelling"])
def test_its_own_voice_answers_nothing_and_a_child_can_talk_over_it(script):
    with (
        Room(echo=0.5, noise_db=-60) as room,
        game_on_phone(room, "play", "dodo", "--players", "2", "--seed", "1", script=script) as game,
    ):
        for _ in range(2):
            assert game.play_until({"event": "heard"}, lambda _: None)["answer"] is None
        assert game.tab.evaluate("Boolean(window.cancelsEcho)") == bool(script)
        game.play_until({"event": "listen"})
        game.say(voices.spoken("help"))
        assert game.play_until({"event": "heard"})["answer"] == "help"


def test_a_stall_loses_no_word_and_a_dropped_link_keeps_what_was_told(home):
    with Room(echo=0.3, noise_db=-60) as room, game_on_phone(room, *TELL) as game:
        question = game.play_until({"event": "listen", "topic": "sentence"})
        game.wifi.stall(2)
        game.speak(question)
        question = game.play_until({"event": "listen", "topic": "sentence"})
        game.speak(question)
        time.sleep(0.5)
        game.wifi.drop(12)
        game.play_until({"event": "kept", "index": 1})
        assert len(game.events("notice")) == 1
        game.play_until({"event": "listen"})
        assert len(game.events("notice")) == 2
        game.tab.click("#stop")
        game.tab.click("#really_stop")
        assert game.finish(lambda _: None) == "interrupted"
    assert_recorded_whole(game.told, home)
