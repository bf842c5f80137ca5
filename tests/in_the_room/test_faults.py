"""What can go wrong in the middle of an evening, done to the unmodified program."""

import signal
import threading
import time

import pytest

from tests.harness import voices
from tests.harness.room import Room
from tests.harness.running import game_in, listed_stories, needs_room
from voice_game.audio.samples import Clip
from voice_game.stories.shelf import Shelf

pytestmark = [
    pytest.mark.realtime,
    pytest.mark.full,
    needs_room,
    pytest.mark.usefixtures("whisper_models"),
]

STORY = ("play", "tell", "--players", "2", "--seed", "1")
SENTENCE = {"event": "listen", "topic": "sentence"}


@pytest.fixture
def room():
    with Room(echo=0.2, noise_db=-60) as room:
        yield room


def test_ctrl_c_in_mid_sentence_keeps_what_was_said(room, home):
    sentence = voices.spoken("once upon a time there was a very large castle on a hill by the sea")
    with game_in(room, *STORY) as game:
        game.play_until(SENTENCE)
        threading.Timer(2.5, game.process.send_signal, [signal.SIGINT]).start()
        game.say(sentence)
        assert game.finish() == "interrupted"
    shelf = Shelf(home / "stories")
    story = shelf.get("last")
    kept = shelf.voice(story.id, story.sentences[0])
    assert kept.rate >= 44_100
    assert voices.find(Clip(sentence.samples[: 2 * sentence.rate], sentence.rate), kept)[1] > 0.9


def test_a_game_killed_in_mid_story_is_carried_on_and_loses_nothing(room):
    with game_in(room, *STORY) as first:
        first.play_until({"event": "kept", "index": 1})
        first.process.kill()
    with game_in(room, *STORY) as second:
        assert second.play_until({"event": "listen"})["topic"] == "resume"
        second.say(voices.spoken("yes"))
        second.told = list(first.told)
        assert second.finish() == "finished"
        heard = second.played_since(second.events("kept")[-1]["seen_at"])
    assert second.events("kept")[0]["index"] == 2
    voices.assert_heard_in_order(second.told, heard)
    assert [story["complete"] for story in listed_stories()] == [True]


def test_an_unplugged_microphone_pauses_the_game_until_it_is_back(room):
    with game_in(room, *STORY) as game:
        game.play_until({"event": "listen", "topic": "animal"})
        room.unplug()
        assert "microphone" in game.play_until({"event": "say"})["text"]
        time.sleep(9)
        room.plug()
        assert game.play_until({"event": "say"})["text"] == "I can hear you again!"
        assert game.play_until({"event": "listen"})["topic"] == "animal"
        game.say(voices.spoken("mouse"))
        assert game.play_until({"event": "heard"})["answer"] == "mouse"


def test_an_unplugged_speaker_pauses_the_game_and_the_question_is_put_again():
    with Room(noise_db=-60, removable_speaker=True) as room, game_in(room, *STORY) as game:
        game.play_until({"event": "listen", "topic": "animal"})
        room.unplug_speaker()
        notice = game.play_until({"event": "notice"}, answer=lambda _: None)
        assert "speaker has stopped" in notice["text"]
        time.sleep(5)
        plugged = time.monotonic()
        room.plug_speaker()
        assert game.play_until({"event": "listen"})["topic"] == "animal"
        assert room.wait_for_sound(1, since=plugged) > plugged
        game.say(voices.spoken("mouse"))
        assert game.play_until({"event": "heard"})["answer"] == "mouse"


def test_exact_zeros_bring_one_notice_and_listening_goes_on():
    with Room() as room, game_in(room, *STORY) as game:
        game.play_until({"event": "listen", "topic": "animal"}, answer=lambda _: None)
        game.say(voices.spoken("mouse"))
        assert game.play_until({"event": "heard"})["answer"] == "mouse"
        game.play_until(SENTENCE)
    assert sum("muted" in said["text"] for said in game.events("say")) == 1


def test_after_a_suspend_the_game_exits_and_records_nothing(room, home):
    with game_in(room, *STORY) as game:
        game.play_until(SENTENCE)
        game.process.send_signal(signal.SIGSTOP)
        game.say(voices.story_sentences()[0])
        time.sleep(5)
        game.process.send_signal(signal.SIGCONT)
        assert game.finish() == "suspended"
    assert listed_stories() == []
    assert (home / "saved-game.json").exists()


def test_with_no_room_on_the_disk_the_story_is_still_heard_and_the_adult_told(room, home):
    home.mkdir()
    (home / "stories").write_text("")  # Even root cannot make a folder where a file is.
    with game_in(room, *STORY) as game:
        asked = game.play_until({"event": "listen", "topic": "listen"})
        game.speak(asked)
        assert game.finish() == "finished"
        voices.assert_heard_in_order(game.told, game.played_since(asked["seen_at"]))
    assert not game.events("kept")
    assert sum("couldn't save" in said["text"] for said in game.events("say")) == 1
    assert any(str(home / "stories") in notice["text"] for notice in game.events("notice"))
