"""The family's own tiles in the story, and the winner's mark."""

import pytest

from tests.harness.paper import LANGUAGES, play
from voice_game.conversation.steps import Show

OWN = tuple(f"own-{number}" for number in range(8))


@pytest.mark.parametrize(("game", "bag"), [("dodo", "bedtime"), ("dodo", "fair"), ("tell", "fair")])
def test_new_tiles_are_in_the_next_story_and_then_all_come_round(game, bag):
    memory, stories = None, []
    for seed, count in enumerate((5, 5, 5, 5, 6)):
        setup = {"options": {"bag": bag}, "own_pictures": OWN[:count]}
        played = play(game=game, players=2, seed=seed, memory=memory, **setup)
        ((_, slots),) = played.stories.values()
        stories.append({slot.tile for slot in slots.values()})
        memory = played.memory
    assert set(OWN[:5]) < stories[0]
    assert set(OWN[:5]) < set().union(*stories[1:4])
    assert OWN[5] in stories[4]


def test_a_removed_tile_in_a_saved_game_is_not_called_by_its_id():
    assert LANGUAGES["en"].form("own-rex-1a2b3c") == LANGUAGES["en"].form("story-tile")


@pytest.mark.parametrize(
    ("setup", "winners"),
    [({"game": "dodo"}, 1), ({"game": "dodo", "time_limit": 120}, 0), ({"game": "tell"}, 0)],
)
def test_only_a_child_who_found_all_five_things_is_marked_and_stays_so(setup, winners):
    views = [step.view for step in play(players=2, **setup).of(Show) if "players" in step.view]
    marks = [[player["id"] for player in view["players"] if player["won"]] for view in views]
    assert (marks[0], len(marks[-1])) == ([], winners)
    assert len({tuple(each) for each in marks}) == 1 + winners
