"""A story's plot, its forks, the words that come back, and the children's own friends."""

from dataclasses import replace

import pytest

from tests.harness.paper import LANGUAGES, WORLDS, play, scripted, willing
from tests.storytelling.test_telling import LONG, WORD, sentences, tell
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import (
    Answer,
    KeepNarration,
    NameFriend,
    PlotChosen,
    Quoting,
    Record,
    Told,
)

REPERTOIRE = WORLDS["repertoire"]


def only(plot):
    return {"repertoire": replace(REPERTOIRE, plots={plot: REPERTOIRE.plots[plot]})}


def forking(side):
    return lambda ask: Answer(ask.options[side]) if ask.topic == "fork" else willing(ask)


def real_box(tiles):
    """Draws this many pictures that the game does not know, and then the five things."""
    draws = ["story-tile"] * tiles + ["teddy", "top", "bottoms", "slippers", "toothbrush"]
    return {
        "child": scripted(tile=draws),
        "game": "dodo",
        "players": 1,
        "options": {"real_box": "yes"},
    }


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("plot", REPERTOIRE.plots)
def test_each_fork_changes_the_next_scene_and_the_ending(plot, language):
    left, right = (tell(forking(side), language=language, **only(plot)) for side in (0, 1))
    assert [ask.player.id for ask in left.asked("fork")] == ["rabbit", "bear"]
    kept = zip(left.of(KeepNarration), right.of(KeepNarration), strict=True)
    changed = [one.before for one, other in kept if one != other]
    assert len(changed) == 3
    assert changed[-1] is None
    assert all(sentences(left)[at].lead != sentences(right)[at].lead for at in changed[:2])
    opening, ending = left.of(KeepNarration)[0].lines[0], left.of(KeepNarration)[-1].lines[-1]
    assert (opening.key, ending.key) == (f"plot_{plot}_opening", f"plot_{plot}_ending")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("tiles", [3, 20])
@pytest.mark.parametrize("plot", REPERTOIRE.plots)
def test_every_plot_holds_a_real_boxs_unknown_pictures(plot, tiles, language):
    played = play(**real_box(tiles), language=language, **only(plot))
    assert len(played.stories["story-0"][1]) == tiles
    assert played.reason == "finished"
    assert len(played.asked("fork")) == (1 if tiles == 3 else 2)


def test_a_silent_childs_fork_is_chosen_for_them():
    played = tell(lambda ask: Answer() if ask.topic == "fork" else willing(ask))
    assert sum(key.endswith("_chosen") and key.startswith("plot") for key in played.keys) == 2
    assert played.reason == "finished"


def test_oops_takes_back_a_fork_and_asks_the_same_child_again():
    at = tell().evenings[-1].tale.forks[0].before
    played = tell(scripted(sentence=[LONG] * at + [Told("command", "oops")]))
    assert [ask.player.id for ask in played.asked("fork")] == ["rabbit", "rabbit", "bear"]


def test_whoever_was_met_is_named_in_the_ending():
    played = tell(scripted(world=["wood"]))
    met = [step.slot.tile for step in sentences(played) if step.slot.tile in REPERTOIRE.characters]
    assert met
    assert played.of(KeepNarration)[-1].lines[0].values["cast"] == tuple(met)


def test_the_shortest_answer_comes_back_and_then_another_childs():
    played = tell(scripted(sentence=[LONG, LONG, WORD, Told("kept", voiced_seconds=1), LONG, LONG],
                           more=[Told("silence")]))  # fmt: skip
    assert [step.quote.index for step in played.of(Quoting)] == [2, 3]


def test_a_voice_that_is_not_played_back_is_never_quoted():
    assert not tell(usual=Profile(play_voice_back=False)).of(Quoting)


@pytest.mark.parametrize("answering", ["voice", "one-switch"])
def test_a_friend_is_invented_on_the_second_night_and_returns_on_the_third(answering):
    nights = [None]
    for seed in range(3):
        nights.append(tell(seed=seed, after=nights[-1], usual=Profile(answering=answering)))
    _, first, second, third = nights
    named = [step for step in second.of(Record) if step.topic == "friend"] + second.of(NameFriend)
    assert (first.friends, len(named)) == ((), 1)
    visits = [step.quote for step in third.of(Quoting) if step.quote.what == "friend"]
    assert visits == [second.friends[0].name] * 2


def test_a_friend_who_is_asked_for_comes_on_any_night():
    second = tell(after=tell())
    played = tell(scripted(world=["my-friend"]), friends=second.friends)
    quotes = [step.quote for step in played.of(Quoting) if step.quote.what == "friend"]
    assert quotes == [second.friends[0].name] * 3


def test_a_next_chapter_keeps_its_cast_and_does_not_meet_them_as_strangers():
    first = tell(scripted(world=["wood"]))
    met = {step.slot.tile for step in sentences(first)}
    fresh = replace(first.memory, recent_pictures=())  # So that old pictures come up again.
    played = tell(scripted(world=["carry-on"]), stories=first.stories, memory=fresh)
    meetings = {step.slot.tile: step.scene[0].key[:4] for step in sentences(played)}
    assert {tile for tile, how in meetings.items() if how == "agai"} == met & set(meetings) != set()
    cast = played.of(KeepNarration)[-1].lines[0].values["cast"]
    assert met & REPERTOIRE.characters <= set(cast)
    assert len(played.of(PlotChosen)) == 1
