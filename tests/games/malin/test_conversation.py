import re
from dataclasses import replace

import pytest

from tests.games.malin.players import child as one_tile
from tests.games.malin.players import positions
from tests.games.malin.spoken import HOUSE, evening_at, one_turn
from tests.games.malin.tables import SQUARE, position
from tests.paper import LANGUAGES, play, scripted, silent, willing
from tests.transcribing import assert_transcript
from voice_game.conversation.driver import Conversation
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import ANY_SOUND, Answer, Effect, Show, WindDown
from voice_game.games.malin.advice import hint
from voice_game.games.malin.tiles import ALL_TILES
from voice_game.host.inputs import Press
from voice_game.host.typed import answer_to

EXPERT = Profile(options={"malin_level": "full"})


def malin(child=willing, **setup):
    return play(child, **{"game": "malin", "players": 2, **setup})


def last_game(played):
    return played.evenings[-1].table.game


def two_levels():
    return scripted(
        level=["guided", "expert"],
        move=["go", "hint", "two", "score"],
        tile=["hand", "table", "hint"],
        place=["next", "one", "oops"],
    )


GAMES = {
    "malin-two-children": lambda: malin(two_levels(), seed=8),
    "malin-two-children-fr": lambda: malin(two_levels(), seed=8, language="fr"),
    "malin-one-child-alone": lambda: malin(players=1, seed=4),
    "malin-one-switch": lambda: malin(players=1, usual=Profile(answering="one-switch"), seed=2),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_game_goes_as_written(name):
    assert_transcript(name, GAMES[name]().text)


@pytest.mark.parametrize("level", ["easy", "full"])
@pytest.mark.parametrize("answering", ["voice", "one-switch", "two-switch", "any-sound"])
def test_every_way_of_answering_plays_a_whole_game_unaided(answering, level):
    quiet_when_asked = scripted(hush=[None] * 20)
    played = malin(
        quiet_when_asked, usual=Profile(answering=answering, options={"malin_level": level})
    )
    assert played.reason == "finished"
    assert last_game(played).over
    assert min(last_game(played).scores) > 20
    assert not {"malin_for_you", "malin_level"} & set(played.keys)


def test_the_rulebooks_twelve_points_are_counted_aloud():
    played = one_turn(
        position("rB", "bB bL bF bU", pile="yF " * 5), scripted(move=["one"]), level="easy"
    )
    assert played.lines[played.lines.index("Number one.") + 1 :] == [
        "(a tile clicks down)",
        "A blue line of 4: 4 points.",
        "(ting!)",
        "And a mixed line of 2: 2 more.",
        "(ting!)",
        "(bells climb up)",
        "Four in a line is a clever trick. It earns 4 more!",
        "(a peal of bells)",
        "All four tiles at once! 2 more.",
        "That makes 12!",
    ]


def test_places_come_best_first_three_at_a_time_and_no_two_sound_alike():
    sides = 0
    for game in list(positions((one_tile, one_tile), 3))[1:-1:3]:
        played = one_turn(game, scripted(place=["next"] * 20 + ["one"]) if game.board else willing)
        asks = played.asked("place")
        if not asks or "next" not in asks[0].options:
            continue
        count, spoken = len(asks[0].touch), []
        for ask in asks[: -(-count // 3)]:
            assert sum(line.key == "malin_number" for line in ask.prompt) <= 3
            for line in ask.prompt[1:-1]:
                spoken.append([]) if line.key == "malin_number" else spoken[-1].append(line)
        points = [lines[0].values["points"] for lines in spoken]
        assert points == sorted(points, reverse=True)
        assert len(set(map(repr, spoken))) == count
        sides += sum(len(lines) > 1 for lines in spoken)
    assert sides > 20


def test_the_child_names_the_tile_to_take_and_french_has_its_genders():
    game = position("bL rF gB yU", "** bB", pile="")
    child = scripted(tile=["joker", "hand"], steal=["blue-leaf"])
    played = one_turn(game, child, "fr")
    assert "La feuille bleue !" in played.lines
    assert "L’oiseau bleu et la feuille bleue." in played.lines
    assert Effect("steal") in played.steps


def test_the_hint_says_why_and_a_silent_child_gets_that_move():
    for game in [
        *list(positions((one_tile, one_tile), 5))[:-1:4],
        position("bB rL gF", "** ** bU"),
    ]:
        played = one_turn(game, scripted(tile=["hint"]))
        why = re.search(r"That makes a .*, for (\d+) points", played.text)
        assert int(why[1]) == game.view.score(hint(game.view)).points
        silence = one_turn(game, silent)
        assert "malin_for_you" in silence.keys
        assert last_game(silence).scores[game.player] == game.scores[game.player] + int(why[1])


def test_a_tile_with_no_place_is_named_and_the_question_stays_open():
    played = one_turn(position("", "bB bL bF rB"), scripted(tile=["red-bird"]))
    assert "The red bird doesn't fit just now." in played.lines
    assert last_game(played).scores == (3, 0)


def test_a_stuck_child_at_the_easy_level_gets_new_tiles():
    played = one_turn(position(SQUARE, "bB rL"), level="easy")
    assert last_game(played).hands[0] == ("yellow-flower",) * 2


def test_oops_takes_back_a_move_and_the_narrators_answer_to_it():
    played = malin(scripted(move=["one", "one", "oops"]), players=1, seed=4)
    asks = played.asked("move")
    assert asks[3] == asks[1] != asks[2]


def test_a_touch_picks_a_place_that_is_not_being_spoken_and_the_ears_never_listen_for_it():
    conversation = Conversation(HOUSE, evening_at(position("bB bL", "bF")))
    conversation.advance()
    passage = conversation.advance(Answer("blue-flower"))
    ask, view = passage.request, [step for step in passage.steps if isinstance(step, Show)][-1].view
    mark = view["marks"][-1]
    assert mark["number"] is None
    assert mark["answer"] not in (*ask.options, *ask.also)
    touch = answer_to(ask, Press("option", mark["answer"], 1), LANGUAGES["en"].vocabulary((), ()))
    shown = next(step for step in conversation.advance(touch).steps if isinstance(step, Show))
    assert {"cell": mark["cell"], "tile": "blue-flower", "fresh": True} in shown.view["grid"]


def test_a_fifth_player_is_hedgehog_and_a_long_game_has_every_tile():
    played = malin(scripted(length=["long"]), players=5)
    assert played.evenings[-1].players[-1].id == "hedgehog"
    assert not last_game(played).boxed
    assert len(last_game(played).board) > 40


def test_clever_scores_more_than_gentle():
    def narrator_points(opponent):
        games = (malin(scripted(opponent=[opponent]), players=1, seed=seed) for seed in range(6))
        return sum(last_game(played).scores[1] for played in games)

    assert narrator_points("clever") > narrator_points("gentle")


def test_each_childs_level_is_asked_once_and_remembered():
    first = malin(scripted(level=["guided", "expert"]))
    second = malin(memory=first.evenings[-1].memory, seed=2)
    assert not second.asked("level")
    for topic in ("move", "tile"):
        (player,) = {ask.player for ask in first.asked(topic)}
        assert {ask.player for ask in second.asked(topic)} == {player}


@pytest.mark.parametrize("seed", range(4))
def test_a_time_limit_leaves_everyone_with_as_many_turns(seed):
    played = malin(scripted(length=["long"]), players=3, time_limit=300, seed=seed)
    turns = [ask.player.id for ask in played.asked("move")]
    assert played.keys.count("malin_late") == 1
    assert len({turns.count(player) for player in turns}) == 1
    assert last_game(played).pile
    assert "malin_together" in played.keys


def test_a_child_joins_level_with_the_last_and_one_who_leaves_is_played_for():
    child = scripted(move=["one", "one", "join", "leave"], join=["yes"], leave=["rabbit"])
    played = malin(child)
    joined = next(e.table.game for e in played.evenings if len(e.players) == 3)
    assert joined.scores[2] == min(joined.scores[:2]) > 0
    assert "I'll play for Rabbit." in played.lines
    assert "rabbit" not in {ask.player.id for ask in played.asked("move")[4:]}
    end = last_game(played)
    held = [tile for hand in end.hands for tile in hand]
    assert sorted([*held, *end.pile, *end.boxed, *(p.tile for p in end.board)]) == sorted(ALL_TILES)


def test_nobody_is_dealt_in_for_the_last_turn():
    game = replace(position("bB", "bL rB"), last_turns=1)
    assert "join_full" in one_turn(game, scripted(tile=["join"])).keys


@pytest.mark.parametrize("daytime", [False, True])
def test_every_child_is_named_kindly_at_the_end(daytime):
    played = malin(players=4, usual=EXPERT, daytime=daytime)
    ending = played.text[played.text.index("And that's the game!") :]
    assert all(name in ending for name in ("Rabbit", "Bear", "Fox", "Mouse"))
    assert played.of(WindDown)[0].sleepy != daytime


@pytest.mark.parametrize("seed", range(6))
def test_no_tile_is_said_to_make_a_line_of_another_colour_or_picture(seed):
    claims = re.findall(r"^The (.*) makes? an? (\w+) line", malin(seed=seed).text, re.MULTILINE)
    assert claims
    for tiles, sort in claims:
        assert sort == "mixed" or all(sort in tile for tile in tiles.split(" and the "))


@pytest.mark.parametrize(("reply", "descriptions"), [(ANY_SOUND, 1), (None, 2)])
def test_moves_are_described_again_to_a_silent_child_but_not_a_misheard_one(reply, descriptions):
    played = one_turn(position("bB bL", "bF rB gU yL"), scripted(move=[reply]), level="easy")
    assert played.text.count("One or two?") == 2
    assert played.text.count("Number two:") == descriptions
