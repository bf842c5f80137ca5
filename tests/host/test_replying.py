"""What happens between the end of a voice and the reply."""

import numpy as np
import pytest

from tests.harness import bedrooms, voices
from tests.harness.scripted_engines import babbled
from tests.harness.simulating import Simulation, listening
from voice_game.audio.samples import HEARING_RATE, Clip

CHATTER = "yesterday we went to the swimming pool with grandma"


def first_draw(act, **settings):
    """The evening up to the second draw, the first one's question, and what came of it."""
    evening = Simulation(**settings)
    evening.on(listening("draw"), lambda _: act(evening))
    evening.stop_at(listening("draw"))
    evening.run("dodo")
    asked = evening.events("listen", topic="draw")[0]
    return evening, asked, evening.events("heard", id=asked["id"])[0]


def say_unknown(evening, *clips, gap=0.3):
    for clip in clips:
        evening.say(clip, gap)
    evening.recogniser.will_hear("something else")


def test_the_bag_rustles_once_and_before_a_command_is_ruled_out():
    word = babbled("draw")
    evening, asked, heard = first_draw(lambda evening: say_unknown(evening, word))
    (rustle,) = evening.events("effect", name="rustle")
    assert heard["answer"] == "*"
    assert asked["t"] + 0.3 + word.seconds < rustle["t"] < heard["t"] - 0.15


def test_a_game_that_cannot_hear_through_its_own_sound_waits_out_the_pause():
    act = lambda evening: say_unknown(evening, babbled("draw"))  # noqa: E731
    evening, _, heard = first_draw(act, talk_over=False)
    assert evening.events("effect", name="rustle")[0]["t"] > heard["t"] - 0.05


@pytest.mark.full
def test_a_command_with_a_pause_in_it_is_heard_through_the_rustle():
    def act(evening):
        evening.say("what do")
        evening.say("I need", 0)

    evening, _, heard = first_draw(act, real=["narrator"])
    assert heard["answer"] == "need"
    assert not [view for view in evening.events("view") if view.get("drawn")]


def test_a_brothers_talk_draws_nothing_and_the_nudge_comes_soon():
    talk = voices.spoken(CHATTER)
    evening, asked, heard = first_draw(lambda e: say_unknown(e, talk, babbled("too"), gap=0.3))
    assert heard["answer"] is None
    assert heard["t"] - asked["t"] < talk.seconds + 5
    assert not evening.events("effect", name="rustle")


def test_the_child_is_heard_after_the_talk():
    talk = voices.spoken(CHATTER)
    _, asked, heard = first_draw(lambda e: say_unknown(e, talk, babbled("draw"), gap=1.2))
    assert heard["answer"] == "*"
    assert heard["t"] - asked["t"] > talk.seconds + 2.4


def test_long_talk_with_the_word_in_it_draws():
    def act(evening):
        evening.say(voices.spoken(CHATTER))
        evening.recogniser.will_hear("I want to draw a tile")

    assert first_draw(act)[2]["answer"] == "*"


@pytest.mark.full
@pytest.mark.parametrize(("far", "times"), [(True, 1), (False, 0)])
def test_a_child_who_is_missed_from_far_away_is_called_closer_once(far, times):
    chance = np.random.default_rng(3)
    word = np.pad(voices.spoken("pineapple").at(HEARING_RATE), 8000)
    if far:
        bare = max((bedrooms.echoes(chance) for _ in range(6)), key=lambda r: np.std(r[800:]))
        word = 0.4 * bedrooms.across(word, bare, bedrooms.noise(chance), 20)
    evening = Simulation()
    evening.on(listening("animal", kind="choice"), lambda _: evening.say(Clip(word, 16_000)), 3)
    evening.stop_at(listening("draw"))
    evening.run("dodo")
    assert evening.said.count("Come closer") == times
