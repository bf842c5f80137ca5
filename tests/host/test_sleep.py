import numpy as np
import pytest
import soundfile

from tests.harness import voices
from tests.harness.simulating import Simulation
from tests.stories.making import chirp, tell
from voice_game.app.evening import Plan, _sleep_plan
from voice_game.audio.effects import Effects
from voice_game.audio.samples import Clip, decibels
from voice_game.family.settings import Settings
from voice_game.host.inputs import Press
from voice_game.stories.shelf import Shelf

ASLEEP = {"event": "sleep"}


def bedtime(kind="world", seconds=12, **settings):
    """A story of two sentences, and then these sounds."""
    return Simulation(time_limit=1, sleep_sounds=kind, sleep_time=seconds / 60, **settings)


def slept(evening):
    (began,) = evening.events("sleep")
    return evening.played(began["t"])


@pytest.mark.parametrize(
    ("settings", "plan", "seconds"),
    [
        (Settings(), Plan(), 600),
        (Settings(), Plan("dodo"), 0),
        (Settings(sleep_sounds="lullaby", sleep_time=2), Plan("dodo"), 120),
        (Settings(sleep_sounds="none"), Plan(), 0),
        (Settings(sleep_sounds="world", daytime=True), Plan(), 0),
    ],
)
def test_when_there_are_sleep_sounds(settings, plan, seconds):
    assert _sleep_plan(settings, plan, 0).seconds == seconds


@pytest.mark.full
def test_the_world_fades_out_with_the_story_safe_and_the_microphone_closed(home):
    evening, found = bedtime(), []
    evening.on(
        ASLEEP,
        lambda _: [
            found.extend([Shelf(home / "stories").get("last"), evening.room.has_microphone]),
            evening.say("stop", 2),
        ],
    )
    assert evening.run() == "finished"
    story, microphone = found
    assert (story.complete, microphone) == (True, False)
    assert "none" not in {sentence.caption_state for sentence in story.sentences}
    sound, ambience = slept(evening), Effects({}, 30).ambience(story.world)
    assert 12 <= sound.seconds < 12.2
    middle = Clip(ambience.samples[4 * ambience.rate : 7 * ambience.rate], ambience.rate)
    assert voices.find(middle, sound)[1] > 0.95
    level = [decibels(sound.samples[n * sound.rate :][: sound.rate]) for n in range(12)]
    assert -40 < max(level) < -25
    assert max(level[0] + 6, level[-1] + 20) < max(level)
    after = evening.seen[evening.seen.index(evening.events("sleep")[0]) :]
    assert [event["event"] for event in after] == ["sleep", "end"]


@pytest.mark.parametrize("how", ["key", "touch", "interrupt", "unplug"])
@pytest.mark.full
def test_they_can_be_cut_short(how):
    evening = bedtime("lullaby", 600)
    actions = {
        "key": evening.press,
        "touch": lambda: evening.inputs.put(
            Press("option", "stop", evening.events("question")[-1]["id"])
        ),
        "interrupt": evening.interrupt,
        "unplug": lambda: setattr(evening.room, "speaker_lost", True),
    }
    evening.on(ASLEEP, lambda _: evening.after(4, actions[how]))
    assert evening.run(players=1) == "finished"
    assert 4 <= slept(evening).seconds < 4.3
    assert decibels(slept(evening).samples) > -40
    assert evening.seen[-1]["event"] == "end"


@pytest.mark.parametrize("damaged", [False, True])
def test_the_familys_song_goes_round_or_the_lullaby_stands_in(home, damaged):
    (home / "tiles").mkdir()
    (home / "tiles" / "tiles.ini").write_text("[lullaby]\nsound = song.wav\n")
    tune = chirp(5, 2)
    soundfile.write(home / "tiles" / "song.wav", tune.samples[: 0 if damaged else None], tune.rate)
    evening = bedtime("song")
    evening.run(players=1)
    sound = slept(evening)
    second_time = Clip(sound.samples[4 * sound.rate : 8 * sound.rate], sound.rate)
    assert (voices.find(tune, second_time)[1] > 0.9) != damaged
    assert decibels(second_time.samples) > -40
    assert any("in place of your song" in e["text"] for e in evening.events("notice")) == damaged


@pytest.mark.full
def test_old_stories_play_and_nobody_is_listened_to(home):
    tell(Shelf(home / "stories"), "An old story", count=2)
    evening = bedtime("stories", 15)
    evening.run(players=1)
    began = evening.events("sleep", kind="stories")[0]["t"]
    assert next(e["text"] for e in evening.events("say") if e["t"] > began) == "An old story."
    assert voices.find(chirp(1), slept(evening))[1] > 0.9
    assert evening.events("listen")[-1]["t"] < began
    assert not np.abs(slept(evening).samples[-100:]).max() > 1e-4


def test_a_story_that_is_not_on_disk_is_rescued_without_waiting_for_them(home):
    (home / "stories").write_text("")
    evening = bedtime()
    assert evening.run(players=1) == "finished"
    assert not evening.events("sleep")
    assert list(home.glob("voice-game-rescued-*"))
