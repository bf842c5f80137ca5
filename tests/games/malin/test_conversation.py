import itertools
import re
from dataclasses import replace
from functools import partial

import pytest

from tests.games.malin.spoken import HOUSE, at_levels, evening_at, family, one_turn
from tests.games.malin.tables import SQUARE, position
from tests.harness.malin_players import child as one_tile
from tests.harness.malin_players import positions
from tests.harness.paper import LANGUAGES, play, scripted, silent, willing
from tests.harness.transcribing import assert_transcript
from voice_game.conversation.driver import Conversation
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import ANY_SOUND, Answer, Ask, Effect, Say, Show, WindDown
from voice_game.games.malin.advice import hint
from voice_game.games.malin.tiles import ALL_TILES
from voice_game.host.inputs import Press
from voice_game.host.typed import answer_to

EASY, EXPERT = at_levels("easy", "full")


def malin(child=willing, **setup):
    return play(child, **{"game": "malin", "players": 2, **setup})


def last_game(played):
    return played.evenings[-1].table.game


def two_levels(**setup):
    child = scripted(move=["hint", "score"], tile=["hand", "table", "hint"], place=["one", "oops"])
    return malin(child, seed=8, children=family("easy", "full"), **setup)


def slipping():
    """Names the worse tile at every third question."""
    asked = itertools.count(1)

    def child(request):
        if request.topic in ("next-tile", "tune", "longer") and next(asked) % 3 == 0:
            return Answer(next(tile for tile in request.options if tile != request.default))
        return willing(request)

    return child


GAMES = {
    "malin-two-children": two_levels,
    "malin-two-children-fr": lambda: two_levels(language="fr"),
    "malin-beginners": lambda: malin(slipping(), seed=3),
    "malin-beginners-fr": lambda: malin(slipping(), seed=3, language="fr"),
    "malin-one-child-alone": lambda: malin(players=1, seed=4, usual=EASY),
    "malin-one-switch": lambda: malin(players=1, usual=Profile(answering="one-switch"), seed=2),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_game_goes_as_written(name):
    assert_transcript(name, GAMES[name]().text)


@pytest.mark.parametrize("level", ["first", "easy", "full"])
@pytest.mark.parametrize("answering", ["voice", "one-switch", "two-switch", "any-sound"])
def test_every_way_of_answering_plays_a_whole_game_unaided(answering, level):
    quiet_when_asked = scripted(hush=[None] * 40)
    played = malin(
        quiet_when_asked, usual=Profile(answering=answering, options={"malin_level": level})
    )
    assert played.reason == "finished"
    assert last_game(played).over
    assert min(last_game(played).scores) > 20
    assert not {"malin_for_you", "malin_level"} & set(played.keys)


def test_the_rulebooks_twelve_points_are_counted_aloud():
    played = one_turn(position("rB", "bB bL bF bU", pile="yF " * 5))
    assert played.said[-5:] == [
        "A blue line of 4: 4 points.",
        "And a mixed line of 2: 2 more.",
        "A full line! 4 more.",
        "All four tiles at once! 2 more.",
        "That makes 12!",
    ]
    assert [effect.name for effect in played.of(Effect)[-4:]] == [
        "point", "point", "bonus-line", "bonus-hand",
    ]  # fmt: skip


def listed(ask):
    """The lines said for each numbered option."""
    options = []
    for line in ask.prompt[1:-1]:
        options.append([]) if line.key == "malin_number" else options[-1].append(line)
    return options


@pytest.mark.parametrize("by_side", [False, True])
def test_places_come_three_at_a_time_and_no_two_sound_alike(by_side):
    heard = 0
    for game in list(positions((one_tile, one_tile), 3))[1:16:4]:
        child = scripted(tile=["sides"] * by_side, place=["next"] * 12)
        asks = one_turn(game, child).asked("place")
        pages = list({repr(listed(ask)): listed(ask) for ask in asks[:12]}.values())
        if not asks or "next" not in asks[0].options:
            pages = pages[:1]
        spoken = [option for page in pages for option in page]
        assert all(len(page) <= 3 for page in pages)
        # Without sides, a neighbour's name is not difference enough.
        assert len({repr(lines if by_side else lines[1:]) for lines in spoken}) == len(spoken)
        assert not (by_side and asks) or len(spoken) == len(asks[0].touch)
        heard += len(spoken)
    assert heard > 8


@pytest.mark.parametrize("seeds", [2, pytest.param(30, marks=pytest.mark.full)])
def test_an_experts_best_place_comes_in_no_telling_order(seeds):
    asks = [ask for seed in range(seeds) for ask in malin(usual=EXPERT, seed=seed).asked("place")]
    first = sum(ask.default == "one" for ask in asks)
    by_chance = sum(1 / len(listed(ask)) for ask in asks)
    assert first == pytest.approx(by_chance, abs=1.5 * len(asks) ** 0.5)
    assert first < len(asks)


@pytest.mark.parametrize("seeds", [2, pytest.param(40, marks=pytest.mark.full)])
def test_easy_moves_name_every_tile_make_different_lines_and_come_in_no_telling_order(seeds):
    best = []
    for seed in range(seeds):
        for view, ask in offers(malin(usual=EASY, seed=seed)):
            made = []
            said = [part for part in ask.prompt if isinstance(part, Say)]
            second = [line.key for line in said].index("malin_offer_or")
            for option, lines in zip(ask.options, (said[:second], said[second:-2]), strict=True):
                laid = {mark["tile"] for mark in view["marks"] if mark["answer"] == option}
                assert laid - {"joker"} <= {line.values.get("tile") for line in lines}
                assert not any("points" in line.values for line in lines)
                made += [line.values for line in lines if line.key == "malin_makes"]
                # No tile is said to make a line of another colour or picture.
                sort = made[-1]["sort"].removeprefix("all-")
                assert all(
                    sort in (*tile.split("-"), "different", "tiles") for tile in laid - {"joker"}
                )
            assert made[0] != made[1]
            best.append(ask.options.index(ask.default))
    assert sum(best) / len(best) == pytest.approx(0.5, abs=1.5 / len(best) ** 0.5)


def offers(played):
    for step in played.steps:
        if isinstance(step, Show):
            view = step.view
        elif isinstance(step, Ask) and step.topic == "move":
            yield view, step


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
        why = re.search(r"That's worth (\d+) points", played.text)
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
    replies = iter((None, None, "oops"))

    def child(request):
        reply = next(replies, None) if request.topic == "move" else None
        return Answer(reply) if reply else willing(request)

    played = malin(child, players=1, seed=4, usual=EASY)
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
        child = partial(scripted, opponent=[opponent])
        games = (malin(child(), players=1, seed=seed, usual=EASY) for seed in range(4))
        return sum(last_game(played).scores[1] for played in games)

    assert narrator_points("clever") > narrator_points("gentle")


def test_a_new_player_is_a_beginner_and_a_change_of_level_is_remembered():
    first = malin(scripted(tune=["level", "level"], level=["expert", "guided"]))
    assert len(first.asked("level")) == 2
    second = malin(memory=first.evenings[-1].memory, seed=2)
    assert not second.asked("level")
    levels = first.memory.levels
    for topic, level in (("move", "guided"), ("tile", "expert"), ("tune", None)):
        at_level = {name for name in ("rabbit", "bear") if levels.get(f"malin:{name}") == level}
        assert {ask.player.id for ask in second.asked(topic)} == at_level


@pytest.mark.parametrize("seed", range(4))
def test_a_time_limit_leaves_everyone_with_as_many_turns(seed):
    played = malin(scripted(length=["long"]), players=3, time_limit=300, seed=seed)
    turns = [line.values["player"] for line in played.of(Say) if line.key == "malin_listen"]
    assert played.keys.count("malin_late") == 1
    assert len({turns.count(player) for player in turns}) == 1
    assert last_game(played).pile
    assert "malin_team" in played.keys


def test_a_child_joins_level_with_the_last_and_one_who_leaves_is_played_for():
    replies, others = iter((None, None, "join", "leave")), scripted(join=["yes"], leave=["rabbit"])

    def child(request):
        reply = next(replies, None) if request.topic == "move" else None
        return Answer(reply) if reply else others(request)

    played = malin(child, usual=EASY)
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


@pytest.mark.parametrize(("reply", "descriptions"), [(ANY_SOUND, 1), (None, 2)])
def test_moves_are_described_again_to_a_silent_child_but_not_a_misheard_one(reply, descriptions):
    played = one_turn(position("bB bL", "bF rB gU yL"), scripted(move=[reply]), level="easy")
    assert len(played.asked("move")) == 2
    assert played.text.count("Or you can lay") == descriptions
