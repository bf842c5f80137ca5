"""The conversation, started at a given position."""

from dataclasses import replace

from tests.harness.paper import Paper, willing
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import EveningSetup
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening, Memory, Player
from voice_game.conversation.profile import ANIMALS, Profile
from voice_game.games.catalogue import GAMES
from voice_game.games.malin.ideas import IDEAS
from voice_game.games.malin.spoken.match import Match

HOUSE = EveningSetup(GAMES, game="malin")


def at_levels(*levels):
    return tuple(Profile(options={"malin_level": level}) for level in levels)


def family(*levels):
    """Children are told apart by their names."""
    named = zip(at_levels(*levels), ("Ann", "Ben", "Cy", "Di", "Ed"), strict=False)
    return tuple(replace(profile, name=name) for profile, name in named)


def evening_at(
    game, level="full", answering="voice", known=None, just_taught=False, narrator=False, **match
):
    """The children know every idea, unless it is only the first so many."""
    profile = Profile(answering=answering, options={"malin_level": level})
    players = tuple(
        Player(animal, profile=profile, is_narrator=narrator and not seat)
        for seat, animal in enumerate(ANIMALS[: len(game.hands)])
    )
    taught = {f"malin_ideas:{p.key}": len(IDEAS) if known is None else known for p in players}
    table = Match(game, 0, lessons=(len(game.board),) * just_taught, **match)
    return Evening(Chance(0), Memory(taught=taught), "play", "malin", players, table=table)


def one_turn(game, child=willing, language="en", **how):
    """What is said and asked until the next player's turn begins."""
    conversation = Conversation(HOUSE, evening_at(game, **how))
    paper, reply = Paper(child, language, None, {}), None
    for _ in range(2_000):
        passage = conversation.advance(reply)
        for step in passage.steps:
            paper.perform(step)
            if paper.played.evenings[-1].table.game != game:
                return paper.played
        reply = paper.answer(passage.request)
    raise AssertionError("the turn never ended")


def outcome(game):
    """What a move leaves behind, whatever the order of its steps."""
    hands = tuple(tuple(sorted(hand)) for hand in game.hands)
    return replace(game, board=frozenset(game.board), hands=hands, pile=tuple(sorted(game.pile)))
