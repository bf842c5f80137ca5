"""What a story gains from real sound: a title, a word picked up, and a quick start."""

import pytest

from tests.harness import voices
from tests.harness.simulating import Simulation, listening
from tests.host.test_reading import shelve
from voice_game import folders
from voice_game.audio.samples import Clip
from voice_game.cli.main import main
from voice_game.stories.shelf import Shelf

STORY_BEGINS = " your story."


@pytest.mark.full
def test_the_recorded_title_is_kept_apart_from_the_sentences_and_opens_the_read_back():
    evening = Simulation(options={"story_length": "short"})
    assert evening.run() == "finished"
    story = Shelf(folders.home() / "stories").get("last")
    assert story.world
    assert len(story.sentences) == len(evening.told)
    voices.assert_heard_in_order([voices.spoken(voices.TITLE), *evening.told], evening.played())


def test_browsing_plays_the_childs_own_title():
    shelf, story = shelve(gains=(1,))
    shelf.keep_title(story, voices.spoken(voices.TITLE))
    evening = Simulation()
    evening.on(listening("menu"), lambda _: evening.press("line", "story"))
    evening.on(listening("story"), lambda _: evening.press("line", "another"))
    evening.stop_at(listening("story"))
    evening.run("")
    assert voices.find(voices.spoken(voices.TITLE), evening.played())[1] > 0.9


@pytest.mark.full
@pytest.mark.parametrize(
    ("words", "picked"), [("They all ate a big cake", True), ("They all went very fast", False)]
)
def test_a_thing_that_a_child_clearly_named_is_said_back(words, picked):
    evening = Simulation(real=["captions"])
    evening.on(listening("sentence"), lambda _: evening.say(words))
    evening.stop_at(listening("sentence", player="bear"))
    evening.run()
    assert ("A cake!" in evening.said) == picked


@pytest.mark.full
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_first_evening_reaches_its_first_draw_within_40_seconds(language, home):
    (home / "memory.json").unlink()
    evening = Simulation(language, real=["narrator"])
    evening.stop_at(listening("draw"))
    evening.run("dodo")
    assert evening.events("listen", topic="draw")[0]["t"] < 40


def test_a_typed_evening_keeps_its_plot_and_its_echo_and_invents_a_friend(home, capsys):
    def typing(evening):
        answers = {"sentence": "a purple pancake", "friend": "biscuit", "title": "the pancake"}
        return lambda asked: evening.press("line", answers.get(asked["topic"], ""))

    for _ in range(3):
        evening = Simulation()
        evening.answer = typing(evening)
        assert evening.run() == "finished"
    assert len(evening.events("story")) == 1
    assert len(evening.events("listen", topic="fork")) == 2
    told, read = evening.said.split(STORY_BEGINS)
    assert told.count("Biscuit") == read.count("Biscuit") == 2
    assert (told.count("purple pancake"), read.count("purple pancake")) == (2, 8)
    capsys.readouterr()
    assert main(["stories", "last"]) == 0
    printed = capsys.readouterr().out
    lines = [event["text"] for event in evening.events("say")]
    start = next(at for at, line in enumerate(lines) if STORY_BEGINS in line)
    end = next(at for at, line in enumerate(lines) if line.startswith("Told by"))
    assert [line for line in lines[start + 1 : end + 1] if line.rstrip(".") not in printed] == []


@pytest.mark.full
def test_a_short_answer_and_a_friends_name_come_back_in_the_childs_own_voice():
    name, cake = voices.spoken("Biscuit"), voices.spoken("a big cake")
    for night in range(3):
        evening = Simulation()
        evening.on(listening("friend"), lambda _, evening=evening: evening.say(name))
        if night == 2:
            evening.on(listening("sentence"), lambda _, evening=evening: evening.say(cake))
        assert evening.run() == "finished"
    begins = next(e["t"] for e in evening.events("say") if STORY_BEGINS in e["text"])
    played = evening.played()
    while_telling = Clip(played.samples[: round(begins * played.rate)], played.rate)
    for clip in (name, cake):
        assert voices.find(clip, while_telling)[1] > 0.85
        assert voices.find(clip, evening.played(since=begins))[1] > 0.85


def test_a_child_who_names_what_they_lack_has_the_bag_felt_for_it():
    evening = Simulation()
    evening.on(listening("draw"), lambda _: evening.say("toothbrush"))
    evening.stop_at(listening("draw"))
    evening.run("dodo")
    rustle = evening.events("effect", name="rustle")[0]
    assert "heart" in next(e["text"] for e in evening.events("say") if e["t"] > rustle["t"])
