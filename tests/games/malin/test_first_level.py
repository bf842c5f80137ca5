"""The first level, and the order in which the game is taught."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from scripts.benchmarks.malin_talk import evenings, talk_in
from tests.games.malin import obvious
from tests.games.malin.spoken import at_levels, one_turn
from tests.games.malin.tables import position
from tests.harness.paper import LANGUAGES, play, scripted, silent, willing
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import EveningSetup
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening, Memory
from voice_game.conversation.steps import Answer, Ask, Checkpoint, Effect, Say, Show
from voice_game.games.catalogue import GAMES
from voice_game.games.malin.board import as_grid
from voice_game.games.malin.ideas import IDEAS
from voice_game.host.inputs import Press
from voice_game.host.render_ahead.coming_lines import ComingLines, ImaginedPoint
from voice_game.host.typed import answer_to
from voice_game.languages.wording import Wording

FEW_AND_MANY = [3, pytest.param(40, marks=pytest.mark.full)]
BLUE_LINE = position("bB bL", "bF rB")


@cache
def first_evenings(seeds):
    return [game for seed in range(seeds) for game in evenings(seed, 1 + seed % 2)]


@cache
def mixed_game(seed):
    child = scripted(length=["long"] * (seed % 2))
    named = zip(at_levels("auto", "easy", "full"), ("Ada", "Bo", "Cy"), strict=True)
    levels = tuple(replace(profile, name=name) for profile, name in named)
    return play(child, game="malin", players=3, seed=seed, children=levels)


def mistaken(request):
    if request.topic == "next-tile":
        return Answer(next(tile for tile in request.options if tile != request.default))
    return willing(request)


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
def test_a_short_game_has_few_words_for_each_answer_and_few_numerals(seeds):
    talks = [talk_in(played, code) for played in first_evenings(seeds) for code in LANGUAGES]
    assert max(talk.words_per_answer for talk in talks) <= 25
    assert max(talk.numerals for talk in talks) <= 30


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
def test_of_two_tiles_in_hand_just_one_fits_and_its_place_tells_nothing(seeds):
    places = []
    for played in first_evenings(seeds):
        for step in played.steps:
            view = step.view if isinstance(step, Show) else None
            if view:
                shown = view
            elif isinstance(step, Ask) and step.topic == "next-tile":
                tile_at = {each["cell"]: each["tile"] for each in shown["grid"]}
                line = [tile_at[cell] for cell in shown["line"]]
                fitting = [tile for tile in step.options if obvious.good_line([*line, tile])]
                assert step.default in fitting
                assert len(fitting) == 1 or len(line) == 1  # Then a kind of line is asked for.
                assert set(step.options) <= set(shown["players"][shown["turn"]]["hand"])
                places.append(step.options.index(step.default))
    margin = 1.5 / len(places) ** 0.5  # Three standard deviations.
    assert sum(places) / len(places) == pytest.approx(0.5, abs=margin)
    repeats = sum(one == other for one, other in pairwise(places))
    assert repeats / len(places) == pytest.approx(0.5, abs=margin)


@pytest.mark.parametrize("seeds", [1, pytest.param(12, marks=pytest.mark.full)])
def test_with_levels_mixed_every_move_is_legal_and_scored_by_the_rulebook(seeds):
    for played in map(mixed_game, range(seeds)):
        assert {"next-tile", "move", "tile"} <= {ask.topic for ask in played.of(Ask)}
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
    uses |= {f"malin_find_{kind}": kind for kind in IDEAS[:3]}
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
        assert first.keys.index("malin_opening_rule") < first.keys.index("malin_opener")
    assert together <= seeds / 10


@pytest.mark.parametrize("level", ["first", "easy", "full"])
def test_at_every_level_the_joker_is_explained_before_it_is_offered(level):
    game = position("bB bL bF / rU", "** gB" if level != "first" else "**")
    played = one_turn(game, level=level, known=len(IDEAS) - 1)
    taught_at = played.steps.index(Say("malin_teach_joker"))
    assert taught_at < played.steps.index(played.of(Ask)[0])
    assert "malin_teach_joker" not in one_turn(game, level=level).keys


def test_a_line_is_heard_as_a_tune_and_a_right_answer_is_told_why():
    played = one_turn(BLUE_LINE, level="first")
    assert played.said[1:4] == ["Blue leaf.", "Blue bird.", "What goes next?"]
    assert played.said[-1] == "Yes, all blue!"
    assert played.of(Effect)[-3:] == list(map(Effect, ("blue-leaf", "blue-bird", "blue-flower")))


@pytest.mark.parametrize(
    ("table", "hand", "language", "why"),
    [
        ("bB bL", "bF rB", "en", "That's red. This line needs blue."),
        ("bB rB", "gB bL", "fr", "Ça, c’est une feuille. Ici, il nous faut un oiseau."),
        ("bB bL", "bF bL", "en", "That's in the line already."),
        ("bB rL gF", "yU bU", "en", "We already have blue."),
        ("bB rL gF", "yU yL", "fr", "On a déjà une feuille."),
    ],
)
def test_a_wrong_tile_is_told_why_not_and_after_another_try_is_helped(table, hand, language, why):
    game = position(table, hand)
    played = one_turn(game, mistaken, language, level="first", known=4)
    assert " ".join(played.said).count(why) == len(played.asked("next-tile")) == 2
    assert played.evenings[-1].table.game.board[-1].tile == game.hands[0][0]


def test_a_silent_child_hears_the_line_again_and_then_the_answer():
    played = one_turn(BLUE_LINE, silent, level="first")
    assert played.said.count("Blue bird.") == 2
    assert played.said[-2:] == ["It's the blue flower!", "All blue!"]


@pytest.mark.parametrize(
    ("language", "hand", "typed", "meant"),
    [
        ("en", "bF rB", "flower", "blue-flower"),
        ("en", "bF rB", "the red one", "red-bird"),
        ("fr", "bF rB", "la bleue", "blue-flower"),
        ("fr", "bF rB", "l'oiseau", "red-bird"),
        ("en", "bF rF", "blue", "blue-flower"),
        ("en", "bF rF", "flower", "*"),
    ],
)
def test_half_of_a_name_answers_unless_both_tiles_have_it(language, hand, typed, meant):
    ask = one_turn(position("bB bL", hand), level="first", known=1).asked("next-tile")[0]
    vocabulary = LANGUAGES[language].vocabulary(ask.options, ask.commands)
    assert answer_to(ask, Press("line", typed), vocabulary).value == meant


def test_who_is_ahead_is_true_and_totals_wait_for_the_end():
    played, told = first_evenings(3)[2], 0
    for at, step in enumerate(played.steps):
        if isinstance(step, Say) and step.key.startswith("malin_lead"):
            after = next(each for each in played.steps[at:] if isinstance(each, Checkpoint)).evening
            leaders = [after.players[seat].id for seat in after.table.game.leaders]
            assert step.values.get("player") == (leaders[0] if len(leaders) == 1 else None)
            told += 1
    assert told
    assert not any(map(str.isdigit, " ".join(played.said[: played.at_line["malin_over"]])))


def test_the_next_level_is_offered_to_a_child_who_is_ready_and_to_no_other():
    first, second = first_evenings(3)[:2]
    assert (len(first.asked("next-level")), len(second.asked("next-level"))) == (0, 1)

    def begins(memory, answer="yes", **setup):
        stop = {"next_tile": ["stop"], "move": ["stop"], "tile": ["stop"], "stop": ["goodnight"]}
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
