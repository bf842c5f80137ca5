"""Finding a story on the shelf by voice."""

import pytest

from tests.harness.paper import play, scripted
from voice_game.conversation.steps import ANY_SOUND, Answer, Play, Slot, Text


@pytest.fixture
def shelf():
    told = [
        ("The whale story", "whale", "kiss", "crab"),
        ("Big splash", "boat", "kiss", "duck"),
        ("The cow story", "cow", "kiss", "whale"),
        ("The cow story", "cow", "kiss", "egg"),
        ("The moon story", "moon", "kiss", "kite"),
    ]
    return {
        f"story-{n}": (title, {at: Slot("", at, tile, None) for at, tile in enumerate(tiles)})
        for n, (title, *tiles) in enumerate(told)
    }


def asking(shelf, *answers, **setup):
    return play(scripted(menu=["story"], story=answers), stories=shelf, **setup)


def heard(played):
    return [int(story[-1]) for story in dict.fromkeys(step.story for step in played.of(Play))]


@pytest.mark.parametrize(
    ("answers", "stories"),
    [
        (["last-night"], [4]),
        (["another"], [3]),
        (["another", "cow~2"], [2]),
        (["another", "another"], [0]),
        (["duck"], [1]),
        (["whale"], [0]),
        (["whale", "cow"], [2]),
        (["title-1"], [1]),
        (["all-stories"], [0, 1, 2, 3, 4]),
    ],
)
def test_each_way_of_asking_finds_its_story(shelf, answers, stories):
    assert heard(asking(shelf, *answers)) == stories


def test_a_title_is_listened_for_and_checked_as_it_is_written(shelf):
    played = asking(shelf, Answer(ANY_SOUND, likely="title-1"))
    assert played.asked("story")[0].titles == {"title-1": "Big splash"}
    assert played.asked("confirm")[0].prompt[0].values == {"option": Text("Big splash")}
    assert "Big splash." in asking(shelf, "another", "cow").lines


def test_the_favourite_is_the_one_most_asked_for(shelf):
    memory = None
    for wish in ("duck", "last-night", "egg", "duck"):
        memory = asking(shelf, wish, memory=memory).memory
    assert heard(asking(shelf, "favourite", memory=memory)) == [1]


def test_a_surprise_is_any_but_the_latest(shelf):
    assert {heard(asking(shelf, "surprise-me", seed=seed))[0] for seed in range(30)} == {0, 1, 2, 3}


def test_a_story_just_told_is_called_tonights(shelf):
    played = play(scripted(menu=["play", "story"], game=["tell"], after=["more"]), stories=shelf)
    assert "Tonight's, or another one?" in played.text
    assert played.of(Play)[-1].story == "story-5"


def test_read_by_the_narrator(shelf):
    assert asking(shelf, "narrator").of(Play)[0].narrated


def test_wait_again_and_stop_while_it_plays(shelf):
    commands = iter([None, "wait", "again", None, "stop"])
    child = scripted(stop=["goodnight"])
    played = play(child, stories=shelf, replay="story-2", listener=lambda _: next(commands))
    assert [step.position for step in played.of(Play)] == [0, 1, 1, 1, 2]
    assert played.reason == "stopped"
