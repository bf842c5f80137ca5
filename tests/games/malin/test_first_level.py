"""The first level, and the order in which the game is taught."""

import re
from functools import cache
from itertools import pairwise

import pytest

from scripts.benchmarks import malin_beginners
from scripts.benchmarks.malin_beginners import aims, childrens_turns
from scripts.benchmarks.malin_talk import evenings, talk_in
from tests.games.malin import obvious
from tests.games.malin.spoken import at_levels, family, one_turn
from tests.games.malin.tables import lay, position, tiles
from tests.harness.paper import LANGUAGES, play, scripted, silent, willing
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import EveningSetup
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening, Memory
from voice_game.conversation.steps import Answer, Ask, Checkpoint, Effect, Say, Show
from voice_game.games.catalogue import GAMES
from voice_game.games.malin.board import as_grid
from voice_game.games.malin.choices import sparring_move
from voice_game.games.malin.ideas import BASICS, IDEAS
from voice_game.games.malin.tiles import FACES
from voice_game.host.inputs import Press
from voice_game.host.render_ahead.coming_lines import ComingLines, ImaginedPoint
from voice_game.host.typed import answer_to
from voice_game.languages.wording import Wording

FEW_AND_MANY = [3, pytest.param(40, marks=pytest.mark.full)]
RACE = re.compile("malin_race_(level|ahead|overtakes|close|gaining)(_mine)?")
BLUE_LINE = position("bB bL", "bF rB")


@cache
def first_evenings(seeds):
    return [game for seed in range(seeds) for game in evenings(seed, 1 + seed % 2)]


@cache
def mixed_game(seed):
    child = scripted(length=["long"] * (seed % 2))
    levels = family("auto", "easy", "full")
    return play(child, game="malin", players=3, seed=seed, children=levels)


def mistaken(request):
    if request.topic in ("next-tile", "tune", "longer"):
        return Answer(next(tile for tile in request.options if tile != request.default))
    return willing(request)


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
def test_a_short_game_has_few_words_for_each_answer_and_few_numerals(seeds):
    talks = [talk_in(played, code) for played in first_evenings(seeds) for code in LANGUAGES]
    assert max(talk.words_per_answer for talk in talks) <= 25
    assert max(talk.numerals for talk in talks) <= 30


def test_a_table_where_nothing_fits_is_explained_once_and_not_at_every_turn():
    played = list(evenings(36, 2))[1]
    last_tile = max(at for at, key in enumerate(played.keys) if key == "malin_four_cheer")
    ending = played.keys[last_tile:]
    assert (ending.count("malin_race_swapped"), ending.count("malin_stuck")) == (6, 1)
    assert max(talk_in(played, code).words_per_answer for code in LANGUAGES) < 25


def asked_with_views(played, topic):
    for step in played.steps:
        if isinstance(step, Show):
            view = step.view
        elif isinstance(step, Ask) and step.topic == topic:
            yield step, view


def turn(game, child=willing, language="en"):
    """With the basics known, and nothing new due."""
    return one_turn(game, child, language, level="first", known=BASICS, just_taught=True)


def laid(played, game):
    return [each.tile for each in played.evenings[-1].table.game.board[len(game.board) :]]


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
def test_most_turns_are_a_choice_and_few_have_a_right_answer(seeds):
    games = first_evenings(seeds)
    for played in games:
        turns = childrens_turns(played)
        assert len(played.asked("next-tile")) <= turns / 3
        assert sum(len(set(aims(ask).values())) > 1 for ask in played.asked("tune")) > turns / 2
        assert not any(ask.player and ask.player.is_narrator for ask in played.of(Ask))
        for ask, view in asked_with_views(played, "next-tile"):
            assert view["players"][view["turn"]]["id"] == ask.player.id
    places = [ask.options.index(ask.default) for played in games for ask in played.asked("tune")]
    margin = 1.5 / len(places) ** 0.5  # Three standard deviations.
    assert sum(places) / len(places) == pytest.approx(0.5, abs=margin)


@pytest.mark.full
def test_choosing_well_wins_more_often_than_choosing_at_random():
    well, at_random, badly = (
        sum(malin_beginners.wins(malin_beginners.game(seed, how)) for seed in range(1000, 1040))
        for how in ("well", "at random", "badly")
    )
    assert well - 8 > at_random > badly + 8


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
def test_a_tile_is_only_ever_wrong_if_it_makes_no_line_of_any_kind(seeds):
    asked = [pair for p in first_evenings(seeds) for pair in asked_with_views(p, "next-tile")]
    assert asked
    for ask, view in asked:
        line = [each["tile"] for each in view["demonstration"]["grid"]]
        assert [tile for tile in ask.options if obvious.good_line([*line, tile])] == [ask.default]


def test_a_demonstration_shows_every_tile_that_it_names_or_plays():
    played, heard = one_turn(position("bB bL bF / rU", "** gB"), known=0), 0
    for step in played.steps[: played.steps.index(played.of(Ask)[0])]:
        if isinstance(step, Show):
            shown = step.view.get("demonstration")
        elif isinstance(step, Effect) and step.name in FACES:
            assert step.name in {each["tile"] for each in shown["grid"]}
            heard += 1
    assert (heard, shown) == (21, None)


@pytest.mark.parametrize("tile", tiles("yB bF rL gU"))
def test_any_tile_that_has_a_place_is_taken_whether_offered_or_not(tile):
    game = position("bB", "yB bF rL gU")
    played = one_turn(game, scripted(tune=[tile], longer=["keep"]), level="first", known=1)
    assert laid(played, game) == [tile]
    assert not any("misfit" in shown.view for shown in played.of(Show))


def test_a_tile_with_no_place_in_the_line_is_crossed_out_and_the_question_stays_open():
    game = position("bB", "bL bF rU")
    played = turn(game, scripted(tune=["blue-leaf"], longer=["red-butterfly"]))
    assert "The red butterfly doesn't go in this line." in played.said
    assert [view.get("misfit") for _, view in asked_with_views(played, "longer")] == [
        None, "red-butterfly",
    ]  # fmt: skip
    assert laid(played, game) == ["blue-leaf", "blue-flower"]


@pytest.mark.parametrize(
    ("table", "hand", "rivals", "tile", "aim", "outcome"),
    [
        ("bB bL", "bF rB", "gU", "blue-flower", "A long tune:", "Big hop!"),
        ("bB bL", "bF rB", "gU", "red-bird", "A short tune:", "Little hop!"),
        ("bB bL", "bF rB", "bU", "blue-flower", "Bear could fill it:", "But watch Bear."),
        ("bB bL bF", "bU rB", "gU", "blue-butterfly", "A full line:", "A full line!"),
        ("bB bL bF", "bU rB", "bU", "blue-butterfly", "To block Bear:", "You blocked Bear!"),
    ],
)
def test_what_is_said_of_a_choice_and_of_its_outcome_is_true(
    table, hand, rivals, tile, aim, outcome
):
    game = position(table, hand, (rivals,))
    played = turn(game, scripted(tune=[tile]))
    offered = played.asked("tune")[0]
    said = f"malin_aim_{aims(offered)[tile]}"
    assert Wording(LANGUAGES["en"]).word(Say(said, {"player": "bear"})).text.endswith(aim)
    assert played.said[-1].endswith(outcome)
    assert laid(played, game) == [tile]


@pytest.mark.parametrize(("answer", "points"), [("keep", 3), ("blue-butterfly", 8)])
def test_the_tile_that_fills_a_line_can_be_laid_now_or_kept(answer, points):
    played = turn(position("bB bL", "bF bU rB"), scripted(tune=["blue-flower"], longer=[answer]))
    assert "Or keep it for next time?" in played.said
    assert played.evenings[-1].table.game.scores[0] == points


def test_each_choice_is_heard_as_its_tune_and_seen_as_its_line():
    ask, view = next(asked_with_views(turn(BLUE_LINE), "tune"))
    heard = [part.name for part in ask.prompt if isinstance(part, Effect)]
    assert heard == [tile for card in view["cards"] for tile in card["tiles"]]
    assert {(card["answer"], card["sort"], len(card["tiles"])) for card in view["cards"]} == {
        ("blue-flower", "all-blue", 3), ("red-bird", "all-different", 2),
    }  # fmt: skip


def test_the_narrator_fills_a_line_that_was_left_open():
    assert sparring_move(position("bB bL bF", "rB bU gL").view, BASICS).laid[0].tile == (
        "blue-butterfly"
    )


@pytest.mark.parametrize(
    ("level", "topic"), [("first", "tune"), ("easy", "move"), ("full", "tile")]
)
def test_a_hint_points_at_the_tile_that_it_names(level, topic):
    played = one_turn(BLUE_LINE, scripted(**{topic: ["hint"]}), level=level)
    (_, before), (ask, after), *_ = asked_with_views(played, topic)
    assert after == {**before, "hint": after["hint"]}
    assert ask.default in after["hint"]["answers"]


@pytest.mark.parametrize("narrator", [False, True])
@pytest.mark.parametrize("so_far", [lay("bB bL"), lay("bB bL bF")])
def test_a_saved_turn_that_was_half_laid_is_finished(narrator, so_far):
    played = one_turn(position("", "bB bL bF rU"), level="first", turn=so_far, narrator=narrator)
    assert played.evenings[-1].table.game.scores == (3, 0)


@pytest.mark.parametrize("seeds", [1, pytest.param(12, marks=pytest.mark.full)])
def test_with_levels_mixed_every_move_is_legal_and_scored_by_the_rulebook(seeds):
    for played in map(mixed_game, range(seeds)):
        assert {"tune", "move", "tile"} <= {ask.topic for ask in played.of(Ask)}
        games = [evening.table.game for evening in played.evenings if evening.table]
        assert games[-1].over
        for before, after in pairwise(games):
            table = as_grid(after.board)
            if new := table.keys() - as_grid(before.board).keys():
                assert obvious.valid(table)
                assert not before.board or tuple(sorted(new)) in obvious.shapes(
                    as_grid(before.board)
                )
                gained = after.scores[before.player] - before.scores[before.player]
                assert gained == obvious.points(table, new)


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
def test_ideas_are_taught_in_order_one_at_a_time_and_before_they_are_used(seeds):
    uses = {"malin_four_cheer": "line-of-four", "malin_crossing": "crossing"}
    uses |= {"malin_whole_hand_cheer": "whole-hand", "malin_joker_takes": "joker"}
    uses |= {f"malin_aim_{aim}": "line-of-four" for aim in ("fill", "prepare", "block", "risk")}
    games, together = first_evenings(seeds), 0
    for first, second in zip(games[::2], games[1::2], strict=True):
        taught, just_now = [], False
        for step in first.steps + second.steps:
            if isinstance(step, Ask):
                just_now = False
            elif isinstance(step, Say) and step.key.startswith("malin_teach_"):
                taught.append(step.key.removeprefix("malin_teach_"))
                together, just_now = together + just_now, True
            elif isinstance(step, Say) and step.key in uses:
                assert uses[step.key] in taught
        assert tuple(taught) == IDEAS[: max(5, len(taught))]
    assert together <= seeds / 10


@pytest.mark.parametrize("level", ["first", "easy", "full"])
def test_at_every_level_the_joker_is_explained_before_it_is_offered(level):
    game = position("bB bL bF / rU", "** gB" if level != "first" else "**")
    played = one_turn(game, level=level, known=len(IDEAS) - 1)
    taught_at = played.steps.index(Say("malin_teach_joker"))
    assert taught_at < played.steps.index(played.of(Ask)[0])
    assert "malin_teach_joker" not in one_turn(game, level=level).keys


@pytest.mark.parametrize(
    ("known", "language", "why"),
    [
        (0, "en", "That butterfly is blue. This line needs red."),
        (1, "fr", "Ça, c’est une feuille. Ici, il nous faut un oiseau."),
        (2, "en", "The butterfly is red, like the bird."),
    ],
)
def test_a_wrong_tile_is_crossed_out_and_told_why_and_then_helped(known, language, why):
    played = one_turn(BLUE_LINE, mistaken, language, level="first", known=known)
    (ask, first), (_, second) = asked_with_views(played, "next-tile")
    assert " ".join(played.said).count(why) == 2
    assert {first.get("misfit"), second["misfit"]} == {None, *ask.options} - {ask.default}
    assert "malin_it_is" in played.keys


def test_a_silent_child_hears_the_tunes_again_and_gets_the_better():
    played = turn(BLUE_LINE, silent)
    assert len(played.asked("tune")) == 2
    assert laid(played, BLUE_LINE) == ["blue-flower"]


@pytest.mark.parametrize(
    ("language", "hand", "typed", "meant"),
    [
        ("en", "bF rB", "flower", "blue-flower"),
        ("en", "bF rB", "the red one", "red-bird"),
        ("fr", "bF rB", "la bleue", "blue-flower"),
        ("fr", "bF rB", "l'oiseau", "red-bird"),
        ("en", "bF rU bB", "blue", "blue-flower"),
        ("en", "bF rU bB", "the blue bird", "blue-bird"),
        ("en", "bF rF", "blue", "blue-flower"),
        ("en", "bF rF", "flower", "*"),
    ],
)
def test_half_of_a_name_answers_unless_both_tiles_have_it(language, hand, typed, meant):
    ask = turn(position("bB bL", hand)).asked("tune")[0]
    vocabulary = LANGUAGES[language].vocabulary(ask.options, ask.commands, ask.also)
    assert answer_to(ask, Press("line", typed), vocabulary).value == meant


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
def test_the_race_is_told_truly_at_least_every_other_round_and_with_no_figures(seeds):
    for played in first_evenings(seeds):
        told = 0
        for at, step in enumerate(played.steps):
            if not (isinstance(step, Say) and (news := RACE.fullmatch(step.key))):
                continue
            after = next(each for each in played.steps[at:] if isinstance(each, Checkpoint)).evening
            leaders = [after.players[seat].id for seat in after.table.game.leaders]
            assert (len(leaders) > 1) == (news[1] == "level")
            assert (step.values.get("player") in leaders) == (news[1] in ("ahead", "overtakes"))
            told += 1
        assert told >= (childrens_turns(played) / len(played.memory.players) - 1) // 2
        assert not any(map(str.isdigit, " ".join(played.said)))
        shown = [each.view for each in played.of(Show) if each.view["game"] == "malin"]
        along = [max(p["score"] for p in view["players"]) / view["finish"] for view in shown]
        assert along == sorted(along)
        assert (along[0], along[-1]) == (0, 1)


def test_the_next_level_is_offered_to_a_child_who_is_ready_and_to_no_other():
    first, second = first_evenings(3)[:2]
    assert (len(first.asked("next-level")), len(second.asked("next-level"))) == (0, 1)

    def begins(memory, answer="yes", **setup):
        stop = {"tune": ["stop"], "move": ["stop"], "tile": ["stop"], "stop": ["goodnight"]}
        child = scripted(next_level=[answer], **stop)
        played = play(child, game="malin", players=1, memory=memory, **setup)
        return len(played.asked("next-level")), played.memory.levels.get("malin:rabbit")

    assert begins(first.memory) == (1, "guided")
    assert begins(first.memory, None) == (1, None)
    assert begins(first.memory, usual=at_levels("first")[0]) == (0, None)
    assert begins(play(mistaken, game="malin", players=1).memory) == (0, None)
    ready = Memory(levels={"malin:rabbit": "guided"}, mastery={"malin:rabbit": 7})
    assert begins(ready) == (1, "expert")


@pytest.mark.parametrize("level", ["first", "easy", "full"])
def test_every_line_is_foreseen_for_a_slow_voice(level):
    usual = at_levels(level)[0]
    conversation = Conversation(EveningSetup(GAMES, usual, (), "malin", 2), Evening(Chance(1)))
    coming = ComingLines(lambda *_: None, branching_seconds=60)
    coming.add(ImaginedPoint(conversation, conversation.advance(), Wording(LANGUAGES["en"])))
    foreseen = {words.text for words in coming if words}
    assert set(play(game="malin", players=2, usual=usual).said) <= foreseen
    assert level != "first" or any(text.startswith("This line needs") for text in foreseen)
