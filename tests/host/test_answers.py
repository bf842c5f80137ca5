import itertools

import numpy as np
import pytest

from tests.harness import voices
from tests.harness.simulating import Simulation, listening, saying
from voice_game.audio.samples import Clip
from voice_game.audio.simulated import RATE, SimulatedRoom
from voice_game.conversation.profile import Profile
from voice_game.host.inputs import Press

needs_recordings = pytest.mark.skipif(not voices.SHARED.is_dir(), reason="needs real recordings")
full = pytest.mark.full


def clap():
    noise = np.random.default_rng(1).standard_normal(RATE // 8, np.float32)
    return Clip(0.3 * noise * np.exp(-np.arange(len(noise), dtype=np.float32) / 500), RATE)


def keep_playing(evening, clips, gap):
    sounds = itertools.cycle(clips)

    def next_sound():
        clip = next(sounds)
        evening.say(clip, gap)
        evening.after(clip.seconds + gap, next_sound)

    evening.answer = lambda _: None
    next_sound()


@full
@pytest.mark.parametrize(("echo", "delay"), [(0.5, 0.02), (0.5, 0.8), (0.1, 0.3), (1.5, 0.2)])
def test_the_game_never_answers_its_own_voice(echo, delay):
    evening = Simulation(room=SimulatedRoom(echo, delay, noise_db=-60), real=["narrator"])
    evening.answer = lambda _: None
    assert evening.run("dodo") == "asleep"
    assert {heard["answer"] for heard in evening.events("heard")} == {None}
    assert "once more" not in evening.said


@pytest.mark.parametrize("delay", [0.05, 0.6])
def test_an_early_answer_stops_the_prompt_and_counts(delay):
    evening = Simulation(room=SimulatedRoom(0.4, delay, noise_db=-60), real=["narrator"])
    evening.on(saying("Your turn to choose"), lambda _: evening.say("mouse", 0.4))
    evening.on(listening("animal", id=2), lambda _: None)
    evening.stop_at({"event": "heard", "id": 2})
    evening.run()
    (asked,) = [event for event in evening.events("say") if "Your turn" in event["text"]]
    assert evening.events("listen", id=2)[0]["t"] - asked["t"] < 1.2
    assert evening.events("heard", id=2)[0]["answer"] == "mouse"


@pytest.mark.full
def test_with_talking_over_turned_off_the_narrator_finishes():
    evening = Simulation(real=["narrator"], talk_over=False)
    evening.on(saying("Your turn to choose"), lambda _: evening.say("mouse", 0.4))
    evening.stop_at({"event": "heard", "id": 2})
    evening.run()
    assert evening.events("heard", id=2)[0]["answer"] == "bear"


def test_a_slow_speaker_is_not_cut_off():
    evening = Simulation()
    evening.on(
        listening("animal"), lambda _: [evening.say(w, 1.1) for w in ("I want", "the", "bear")]
    )
    evening.stop_at({"event": "heard"})
    evening.run()
    assert evening.events("heard")[0]["answer"] == "bear"


def test_a_command_is_heard_where_any_voice_would_draw():
    evening = Simulation()
    evening.on(listening("draw"), lambda _: evening.say("what do I need"))
    evening.on(listening("draw"), lambda _: evening.say("stop"))
    evening.on(listening("stop"), lambda _: evening.say("good night"))
    assert evening.run("dodo") == "stopped"
    assert "Rabbit needs the teddy" in evening.said


def test_the_first_answer_wins_and_a_stale_one_is_dropped():
    evening = Simulation()
    presses = [Press("option", "mouse", 1), Press("option", "bear", 1)]
    evening.on(listening("animal"), lambda _: [evening.inputs.put(press) for press in presses])
    evening.on(listening("animal"), lambda _: [evening.inputs.put(presses[1]), evening.say("fox")])
    evening.stop_at({"event": "heard", "id": 2})
    evening.run()
    assert [heard["answer"] for heard in evening.events("heard")] == ["mouse", "fox"]


@pytest.mark.parametrize("real", [(), pytest.param(["narrator"], marks=full)])
def test_claps_play_a_whole_game(real):
    evening = Simulation(real=real, children=(Profile("Sam", answering="any-sound", pace=1.5),))
    evening.recogniser.deaf = not real

    def answer(question):
        wanted = "yes" if question["topic"] == "own-sound" else question.get("default")
        if question["topic"] != "hush" and question.get("option") in (None, wanted):
            evening.say(clap())

    evening.answer = answer
    assert evening.run(players=1) == "finished"
    sentence, sound = evening.kept()
    assert evening.events("listen", topic="picture")[0]["default"] in sentence.typed_answer.lower()
    assert voices.find(clap(), sound)[1] > 0.9


def test_two_switches_play_a_whole_game_and_a_voice_nearby_picks_nothing():
    evening = Simulation(answering="two-switch")

    def answer(question):
        evening.say("yes")
        picking = question.get("option") in (None, question["default"])
        evening.after(1.5, lambda: evening.press("key" if picking else "next"))

    evening.answer = answer
    evening.on(listening("animal"), lambda _: evening.press("next"))
    evening.on(listening("animal"), lambda _: evening.press("key"))
    assert evening.run(players=1) == "finished"
    assert {e["player"] for e in evening.events("listen", topic="picture")} == {"bear"}


def test_a_communication_devices_voice_is_heard_and_recorded_like_any_other():
    evening, sentence = Simulation(), voices.espeak(voices.SENTENCES[0], "en-us")
    evening.on(listening("animal"), lambda _: evening.say(voices.espeak("I want the fox", "en-us")))
    evening.on(listening("sentence"), lambda _: evening.say(sentence))
    evening.stop_at({"event": "kept"})
    evening.run(players=1)
    assert evening.events("heard")[0]["answer"] == "fox"
    voices.assert_heard_in_order([sentence], evening.kept()[1])


@pytest.mark.parametrize("real", [(), ["narrator"]])
@pytest.mark.full
def test_a_game_left_with_a_television_says_good_night_within_ten_minutes(real):
    evening = Simulation(real=real)
    evening.recogniser.deaf = not real
    keep_playing(evening, voices.story_sentences(), gap=0.2)
    assert evening.run("dodo") == "asleep"
    assert evening.room.now() < 600


@pytest.mark.full
@pytest.mark.parametrize(
    ("game", "gap"), [("dodo", 2.0), ("tell", 0.2), ("tell", 2.0), ("malin", 1)]
)
def test_so_does_any_other_game(game, gap):
    evening = Simulation(real=["narrator"])
    keep_playing(evening, voices.story_sentences(), gap)
    assert evening.run(game) == "asleep"
    assert evening.room.now() < 600


@needs_recordings
@pytest.mark.parametrize("real", [(), ["narrator"]])
@pytest.mark.full
def test_with_a_vacuum_cleaner_every_question_ends(real):
    evening = Simulation(real=real)
    keep_playing(evening, voices.recordings("sounds-household", "vacuum")[:1], gap=0)
    assert evening.run("dodo") == "asleep"
    assert "grown-up" not in evening.said


def wail():
    """Long, high cries, with a breath between them."""
    time = np.arange(round(1.3 * RATE)) / RATE
    phase = (
        2 * np.pi * np.cumsum(440 + 80 * np.sin(np.pi * time / 1.3) + 9 * np.sin(40 * time)) / RATE
    )
    cry = (
        sum(np.sin(n * phase) / (1 + abs(n - 2.5)) for n in range(1, 9))
        * np.hanning(len(time)) ** 0.4
    )
    return [Clip(np.pad(0.06 * cry, (0, RATE // 3)).astype(np.float32), RATE)]


@pytest.mark.parametrize(
    ("game", "topic", "child"),
    [
        ("dodo", "draw", Profile(options={"draw_level": "ear"})),
        ("tell", "sentence", Profile()),
        ("dodo", "draw", Profile(options={"draw_level": "any"})),
        ("dodo", "level", Profile()),
        ("dodo", "animal", Profile(answering="any-sound")),
        ("dodo", "draw", Profile(answering="one-switch")),
        ("malin", "tune", Profile()),
    ],
)
@pytest.mark.full
def test_crying_pauses_the_game_whatever_the_question(game, topic, child):
    evening, began = Simulation(children=(child, child)), []
    crying = voices.recordings("sounds-household", "crying") or wail()
    if child.answering == "one-switch":
        evening.answer = lambda _: evening.press()
    evening.on(listening(topic), lambda e: [began.append(e), keep_playing(evening, crying, gap=0)])
    evening.stop_at(listening("wait"))
    evening.run(game)
    assert "Perhaps a grown-up can help" in evening.said
    assert evening.room.now() - began[0]["t"] < 50
    draws = [
        event for event in evening.events("effect", name="rustle") if event["t"] > began[0]["t"]
    ]
    assert len(draws) <= 4


def test_a_lost_speaker_is_reported_and_the_question_put_again_once_it_is_back():
    evening = Simulation()

    def plug(lost):
        return lambda *_: setattr(evening.room, "speaker_lost", lost)

    evening.on(listening("animal"), plug(True))
    evening.on({"event": "notice"}, lambda _: evening.after(20, plug(False)))
    evening.stop_at(listening("animal"))
    evening.run()
    assert "speaker has stopped" in evening.events("notice")[0]["text"]
    assert evening.said.count("The youngest chooses first") == 2
    assert evening.events("listen")[1]["t"] > evening.events("listen")[0]["t"] + 20


@pytest.mark.parametrize(("seconds_away", "waits"), [(0.3, 1), (20, 2)])
def test_only_a_child_who_really_went_away_is_heard_to_say_wait_twice(seconds_away, waits):
    game = Simulation()
    game.on(listening("animal"), lambda _: game.say("wait"), times=2)
    game.on(listening("wait"), lambda _: game.say("ready", after=seconds_away))
    game.stop_at(listening("sentence"))
    game.run()
    assert len(game.events("listen", topic="wait")) == waits
