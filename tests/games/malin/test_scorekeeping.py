"""Keeping score for a family who play with their own tiles."""

import pytest

from tests.harness.paper import LANGUAGES, play, scripted, willing
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import ANY_SOUND, Answer
from voice_game.host.inputs import Press
from voice_game.host.typed import answer_to


def box(child=willing, **setup):
    return play(child, **{"game": "malin", "players": 2, "options": {"real_box": "yes"}, **setup})


def scores(played):
    return played.evenings[-1].table.game.scores


def typing(language, *lines):
    """From the second move on, and then ends the game."""
    waiting = iter(("1", *lines))

    def child(request):
        if request.topic not in ("lines", "more-lines", "whole-hand"):
            return willing(request)
        if (typed := next(waiting, None)) is None:
            return Answer("game-over") if request.topic == "lines" else willing(request)
        words = LANGUAGES[language].vocabulary((*request.options, *request.also), request.commands)
        return answer_to(request, Press("line", typed), words)

    return child


@pytest.mark.parametrize(
    ("language", "typed", "points"),
    [
        ("en", ["a line of three, and a line of two"], 5),
        ("en", ["I made a line of 2 and a line of 3"], 5),
        ("en", ["3", "yes", "2", "two lines of two"], 9),
        ("en", ["a line of four and a line of two", "no", "yes"], 12),  # The rulebook's example.
        ("en", ["two lines of four", "no", "no"], 16),
        ("en", ["a line of four", "oops", "a line of two"], 2),
        ("en", ["nothing"], 0),
        ("fr", ["une ligne de trois, et une ligne de deux"], 5),
        ("fr", ["une ligne de deux et une de quatre", "non", "oui"], 12),
    ],
)
def test_what_a_player_says_is_scored_with_its_bonuses(language, typed, points):
    played = box(typing(language, *typed), language=language)
    assert (played.reason, scores(played)) == ("finished", (1, points))


def test_an_opening_of_four_is_the_whole_hand_and_whoever_laid_it_starts():
    assert scores(box(scripted(opener=["bear"], lines=["line-4", "game-over"]))) == (0, 10)


def test_table_talk_scores_nothing_and_is_not_asked_about():
    talk = [ANY_SOUND] * 20 + [Answer(ANY_SOUND, likely="line-4")] * 2
    child = scripted(lines=[*talk, "game-over"], confirm=[ANY_SOUND, "yes"])
    played = box(child)
    assert scores(played) == (10, 0)
    assert played.keys.count("malin_box_remind") == 1
    assert not {"missed", "awake"} & set(played.keys)


@pytest.mark.parametrize("reply", [None, ANY_SOUND])
def test_a_table_that_was_left_or_a_television_ends_the_evening_with_the_score_kept(reply):
    played = box(scripted(lines=["line-3", *[reply] * 999]))
    assert (played.reason, scores(played)) == ("asleep", (3, 0))
    assert played.seconds < 600


@pytest.mark.parametrize("answering", ["voice", "one-switch"])
def test_the_game_ends_when_a_box_would_have_run_out(answering):
    assert scores(box(usual=Profile(answering=answering))) == (48, 48)


def test_a_family_whose_box_is_another_games_can_still_play():
    assert box(scripted(box=["narrators-tiles"], tune=["stop"], stop=["stop"])).asked("tune")
