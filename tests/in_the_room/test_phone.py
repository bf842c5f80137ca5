"""Whole evenings with a real browser as the phone, in real time."""

import threading
import time

import numpy as np
import pytest

from tests.harness import voices
from tests.harness.phones import (
    CANCELLING_ECHO,
    REFUSING_SOCKETS,
    browser_path,
    game_on_phone,
    phone_tab,
)
from tests.harness.room import RATE, Room
from tests.harness.running import listed_stories, needs_room
from tests.harness.speech import still_wrong
from tests.harness.webkit import has_webkit
from tests.harness.wifi import WiFi
from tests.page.browsing import eventually
from tests.phone.calling import served
from voice_game.audio.files import read_sound
from voice_game.audio.samples import Clip
from voice_game.family.settings import change_setting

pytestmark = [
    pytest.mark.full,
    pytest.mark.realtime,
    needs_room,
    pytest.mark.skipif(not browser_path("chromium"), reason="needs chromium on PATH"),
    pytest.mark.usefixtures("a_family_that_knows_the_game"),
]
TELL = ("play", "tell", "--players", "1", "--seed", "1")


def from_first_sound(samples):
    return samples[np.argmax(np.abs(samples) > 0.05) :]


def assert_recorded_whole(told, home):
    """A gap would shift the rest of a sentence, which would then no longer match."""
    takes = sorted(home.glob("stories/*/[0-9][0-9]-*.flac"))
    takes = [read_sound(path) for path in takes if "cue" not in path.name]
    assert len(takes) == len(told)
    for said, take in zip(told, takes, strict=True):
        assert voices.find(said, take)[1] > 0.9, voices.find(said, take)


@pytest.mark.parametrize(
    ("browser", "wifi", "script"),
    [
        pytest.param("chromium", WiFi.poor, "", id="chromium-poor"),
        pytest.param("chromium", WiFi.poor, REFUSING_SOCKETS, id="chromium-poor-requests"),
        pytest.param("firefox", WiFi.good, "", id="firefox"),
        pytest.param("webkit", WiFi.good, "", id="webkit"),
    ],
)
def test_a_whole_evening(request, home, browser, wifi, script):
    if not (has_webkit() if browser == "webkit" else browser_path(browser)):
        pytest.skip(f"needs {browser}")
    change_setting(home, "sleep_sounds", "world")
    change_setting(home, "story_length", "short")
    change_setting(home, "speed", "2")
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
    voices.assert_heard_in_order(game.told, read_back)
    if browser == "webkit":
        request.applymarker(still_wrong("WebKitGTK puts a few gaps of 3 ms into a recording."))
    assert_recorded_whole(game.told, home)


@pytest.mark.parametrize("script", ["", CANCELLING_ECHO], ids=["raw", "cancelling"])
def test_its_own_voice_answers_nothing_and_a_child_can_talk_over_it(script):
    answer = voices.spoken("I want to be the fox")
    with (
        Room(echo=0.5, noise_db=-60) as room,
        game_on_phone(room, "play", "dodo", "--players", "2", "--seed", "1", script=script) as game,
    ):
        assert game.play_until({"event": "heard"}, lambda _: None)["answer"] is None
        assert game.tab.evaluate("Boolean(window.cancelsEcho)") == bool(script)
        while "Fox" not in (asked := game.play_until({"event": "say"}, lambda _: None))["text"]:
            pass
        time.sleep(0.4)
        game.say(answer)
        # Naming the four animals takes three seconds.
        assert game.play_until({"event": "listen"})["t"] - asked["t"] < 2.2
        assert game.play_until({"event": "heard"})["answer"] == "fox"


@pytest.mark.parametrize("script", ["", REFUSING_SOCKETS], ids=["socket", "requests"])
def test_no_stall_breaks_up_a_sound(script, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    line = voices.spoken(", and ".join(voices.SENTENCES[:3]))
    with (
        Room() as room,
        WiFi.poor() as wifi,
        served() as caller,
        phone_tab("chromium", room, wifi, script) as tab,
    ):
        wifi.server, device = caller.host, caller.device
        tab.goto(caller.service.pairing.url)
        tab.click("#start")
        eventually(tab, device.begin)
        for _ in range(250):
            device.read()
        for stall_after in (0.1, 0.3, 1, 3):
            began = time.monotonic()
            threading.Timer(stall_after, wifi.stall, [2]).start()
            device.playback.add(line.at(device.speaker_rate))
            played = []
            while device.playback.busy:
                played.append(device.read().played)
            by_the_page = from_first_sound(np.concatenate(played))
            whole = from_first_sound(line.at(device.speaker_rate)).clip(-1, 1)
            np.testing.assert_allclose(by_the_page[: len(whole)], whole, atol=1e-4)
            room.wait_for_quiet(0.3, 10)
            # At a lower rate, half a sample's offset alone would cost a twentieth.
            assert voices.find(line, Clip(room.heard(began), RATE), RATE)[1] > 0.95, stall_after


def test_a_stall_loses_no_word_and_a_dropped_link_keeps_what_was_told(home):
    change_setting(home, "speed", "2")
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
