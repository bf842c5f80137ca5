"""A whole game for each way of playing."""

import itertools

import pytest

from tests.harness.paper import play, scripted
from voice_game.app.evening import Plan, new_evening
from voice_game.conversation.evening import Memory
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import (
    ANY_SOUND,
    Answer,
    Ask,
    Cue,
    Effect,
    Narrate,
    Record,
    Say,
)
from voice_game.games.dodo.tiles import CRIES, SHAPES, SPECIALS, THINGS


def story_of(played):
    assert played.reason == "finished"
    ((_, slots),) = played.stories.values()
    return [slots[index] for index in sorted(slots)]


@pytest.mark.parametrize("players", [1, 2, 3, 4])
@pytest.mark.parametrize("fair_bag", [False, True])
def test_everyone_tells_in_turn_starting_with_the_winner(players, fair_bag):
    played = play(game="dodo", players=players, options={"bag": "fair" if fair_bag else "bedtime"})
    evening, story = played.evenings[-1], story_of(played)
    seats = [evening.players.index(slot.teller) for slot in story]
    children = [seat for seat in seats if not evening.players[seat].is_narrator]
    assert children == [(evening.table.winner + n) % players for n in range(len(children))]
    assert len(seats) - len(children) == (players == 1)
    assert set(seats) == set(range(max(2, players)))
    assert not story[0].teller.is_narrator


def test_three_levels_share_one_game():
    played = play(scripted(level=["easy", "shapes", "music"]), game="dodo", players=3)
    assert [ask.kind for ask in played.asked("draw")[:3]] == ["any"] * 3
    kinds = {ask.player.id: ask.kind for ask in played.asked("draw")}
    assert kinds == {"rabbit": "any", "bear": "choice", "fox": "scan"}
    by_ear = [ask for ask in played.asked("draw") if ask.kind == "scan"]
    assert all(ask.prompt == (Effect(ask.focus),) and ask.focus in SHAPES for ask in by_ear)
    assert story_of(played)


def test_a_child_who_always_names_one_shape_still_gets_to_bed():
    def stubborn(request):
        if request.topic == "draw" and request.kind == "choice":
            return Answer("circle" if "circle" in request.options else request.options[0])
        return scripted(level=["shapes"])(request)

    played = play(stubborn, game="dodo", players=2)
    assert "draw_try_shapes" in played.keys
    assert story_of(played)


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [(["yes", "yes"], "swapped"), (["yes", "no"], "put_back"), (["yes", None], "put_back")],
)
def test_both_players_are_asked_about_a_swap(answers, outcome):
    child = scripted(tile=["teddy", "top", "teddy", "stop"], swap=answers, stop=["goodnight"])
    played = play(child, game="dodo", players=2, options={"real_box": "yes"})
    assert [ask.player.id for ask in played.asked("swap")] == ["rabbit", "bear"]
    assert {"swapped", "put_back"} & set(played.keys) == {outcome}


@pytest.mark.parametrize("answering", ["one-switch", "two-switch", "any-sound"])
def test_a_child_who_does_not_speak_plays_from_the_menu_and_is_the_author(answering):
    child = scripted(hush=[None] * 30, own_sound=[Answer(ANY_SOUND, "key")])
    played = play(child, usual=Profile(answering=answering, pace=4))
    assert {ask.kind for ask in played.of(Ask)} == {"any", "scan"}
    assert [step.topic for step in played.of(Record)] == ["sound"]
    composed = [step for step in played.of(Narrate) if not step.slot.teller.is_narrator]
    assert len(composed) == len(played.asked("picture")) >= 3
    assert played.asked("animal")[0].seconds == (8 if answering == "two-switch" else 4)
    assert story_of(played)


def test_one_switch_can_reach_stop():
    press, wait = Answer(ANY_SOUND, "key"), Answer()
    child = scripted(animal=[wait] * 10 + [press], stop=[press])
    assert play(child, game="dodo", usual=Profile(answering="one-switch")).reason == "stopped"


def test_just_a_story_skips_the_boards():
    played = play(game="tell", players=2)
    assert not played.asked("draw")
    assert len(story_of(played)) == 6


def test_with_the_real_box_the_child_says_what_they_drew():
    unknown = [ANY_SOUND, "story-tile"]
    drawn = ["castle", "oops", "frog", *unknown, "kiss", "hen"]
    drawn += [tile for thing in THINGS for tile in (ANY_SOUND, "thing", thing, thing)]
    played = play(scripted(tile=drawn), game="dodo", players=2, options={"real_box": "yes"})
    assert [slot.tile for slot in story_of(played)] == ["frog", "story-tile", "kiss", "hen"]
    cue, _, second, *_ = played.of(Record)
    assert (cue.topic, cue.slot.index) == ("cue", 1)
    assert Cue(1) in played.steps[: played.steps.index(second)]


@pytest.mark.parametrize("tile", ["kiss", "clown"])
def test_with_the_real_box_a_second_kiss_or_clown_is_noticed_and_earns_nothing(tile):
    child = scripted(tile=[tile] * 4 + ["teddy", "stop"], stop=["goodnight"])
    played = play(child, game="dodo", players=2, options={"real_box": "yes"})
    table, first = played.evenings[-1].table, ["rabbit", "bear"][:: 1 if tile == "kiss" else -1]
    assert [ask.player.id for ask in played.asked("tile")[1:5]] == [first[0]] * 2 + [first[1]] * 2
    assert ([each.name for each in table.path], sum(map(len, table.boards))) == ([tile], 1)
    assert played.keys.count("box_had_it") == 2


@pytest.mark.parametrize("tile", ["story-tile", "cat"])
def test_with_the_real_box_each_of_several_like_tiles_can_be_retold(tile):
    things = ["teddy", "top", "bottoms", "toothbrush", "slippers"]
    child = scripted(tile=[tile] * 3 + things, listen=["change"], part=[None, ANY_SOUND])
    played = play(child, game="dodo", players=1, options={"real_box": "yes"})
    retakes = [step.slot.index for step in played.of(Record) if step.slot.retake]
    assert (len(played.asked("part")[0].options), retakes) == (2, [2])


@pytest.mark.parametrize(("length", "fewest", "most"), [("short", 4, 6), ("long", 9, 11)])
def test_a_setting_chooses_a_short_or_a_long_story(length, fewest, most):
    for game, seed in itertools.product(("dodo", "tell"), range(10)):
        played = play(game=game, players=2, seed=seed, options={"story_length": length})
        assert fewest <= len(story_of(played)) <= most


def test_every_find_gives_everybody_something_to_do_and_a_kiss_or_a_face_gets_a_reaction():
    keys = play(game="dodo", players=2).keys
    following = [after for key, after in itertools.pairwise(keys) if key == "found"]
    assert {key.removeprefix("everybody_") for key in following} == set(THINGS)
    assert {("kiss", "kiss_reaction"), ("clown", "clown_reaction")} <= set(itertools.pairwise(keys))


def test_each_things_shape_is_taught_as_it_comes_to_be_needed():
    played = play(game="dodo", players=1, usual=Profile(options={"draw_level": "name"}))
    taught = [step.values["thing"] for step in played.of(Say) if step.key == "shape_of"]
    assert set(taught) == set(THINGS) - {"slippers"}


@pytest.mark.parametrize("seeded", [False, True])
def test_a_first_evening_has_every_treat_and_later_ones_take_turns(seeded):
    def evening(seed, memory):
        memory = new_evening(Plan(seed=seed if seeded else None), seed, memory).memory
        played = play(game="dodo", players=2, seed=seed, memory=memory)
        return played.memory, [slot.tile for slot in story_of(played)]

    memory, nights = Memory(), []
    for seed in range(7, 20):
        memory, tiles = evening(seed, memory)
        nights.append({"animal" if tile in CRIES else tile for tile in tiles if tile in SPECIALS})
    assert nights[0] == {"kiss", "clown", "animal"}
    assert all(nights)
    assert sum({"kiss", "clown"} <= night for night in nights) <= len(nights) / 3
    assert ({"kiss", "clown"} <= set(evening(7, memory)[1])) == seeded


def test_a_child_who_names_what_they_lack_is_likelier_to_draw_it():
    def finds(answer):
        answers = {"draw": [answer, "stop"], "stop": ["goodnight"]}
        games = (play(scripted(**answers), game="dodo", players=2, seed=n) for n in range(40))
        return sum(Effect("toothbrush") in game.steps for game in games)

    assert finds("toothbrush") > 2 * finds("draw")
