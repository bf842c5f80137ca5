"""Through the conversation alone, a child can make every legal move and no other."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.games.malin.effort import examples
from tests.games.malin.listing import legal_moves
from tests.games.malin.spoken import HOUSE, evening_at, outcome
from tests.games.malin.tables import SQUARE, position
from tests.harness.malin_players import child, positions
from voice_game.conversation.driver import Conversation
from voice_game.conversation.steps import Answer, Checkpoint
from voice_game.games.malin import rules

MOST_MOVES = 150


def follow(evening, answers):
    """The next checkpoint after these answers, or else the question that is then open."""
    conversation = Conversation(HOUSE, evening)
    passage = conversation.advance()
    steps = passage.steps[1:]
    for answer in answers:
        passage = conversation.advance(Answer(answer))
        steps = passage.steps
    return next((step for step in steps if isinstance(step, Checkpoint)), passage.request)


def reached(game, answers_to, level="full"):
    """Every outcome of giving each answer to each question. An illegal move would raise."""
    outcomes, seen, waiting = set(), set(), [(evening_at(game, level), ())]
    while waiting:
        evening, answers = waiting.pop()
        step = follow(evening, answers)
        if not isinstance(step, Checkpoint):
            # A second lap of the same choices, or the same refusal, leads nowhere new.
            state = (
                evening.table.turn,
                evening.table.chosen,
                evening.table.by_side,
                step.topic,
                repr(step.prompt[1:]),
            )
            if (key := (*state, tuple(a for a in answers if a != "next"))) not in seen:
                seen.add(key)
                waiting += [(evening, (*answers, answer)) for answer in answers_to(step)]
        elif (table := step.evening.table).game != game:
            outcomes.add(outcome(table.game))
        elif (table.turn, table.chosen, table.by_side) not in seen:
            seen.add((table.turn, table.chosen, table.by_side))
            waiting.append((step.evening, ()))
    return outcomes


def offered(ask):
    """Only what is named aloud, which is also all that a switch can pick."""
    assert ask.default in ask.options
    assert len(ask.options) <= 5
    return sides(ask) or ask.options


def touched(ask):
    return sides(ask) or ask.touch or ask.options


def sides(ask):
    """Without this, places that make the same lines are not told apart."""
    return ("sides",) if "sides" in ask.commands and ask.topic == "tile" else ()


def legal(game):
    return {outcome(rules.play(game, move)[0]) for move in legal_moves(game.view)}


@examples(15)
@given(st.integers(0, 10_000), st.integers(0, 30), st.sampled_from((offered, touched)))
@pytest.mark.full
def test_in_played_positions_the_moves_on_offer_are_the_legal_ones(seed, turn, answers_to):
    games = list(positions((child, child), seed, rules.SHORT_GAME))[:-1]
    game = games[turn % len(games)]
    assume(
        sum(1 for _ in zip(legal_moves(game.view), range(MOST_MOVES), strict=False)) < MOST_MOVES
    )
    assert reached(game, answers_to) == legal(game)
    for level in ("first", "easy"):
        assert set() < reached(game, offered, level) <= legal(game)


@pytest.mark.parametrize("answers_to", [offered, touched])
@pytest.mark.parametrize(
    "game",
    [
        position("", "bB bL bF rB"),
        position("bB bL / rB ..", "** gF"),
        position("bB bL / .. bB", "** **"),
        position("bB ** bF", "bU bL rB"),
        position(SQUARE, "bB rL rL gU", pile="yF yL"),
        position(SQUARE, "** rL"),
        position(SQUARE, "** rL", pile=""),
        position(SQUARE, "rL", pile=""),
    ],
    ids=["opening", "steal", "copies", "open joker", "swap", "swap joker", "may pass", "must pass"],
)
def test_so_they_are_with_steals_exchanges_and_passes(game, answers_to):
    assert reached(game, answers_to) == legal(game)
