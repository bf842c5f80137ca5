"""A home that a release wrote opens whole."""

import pytest

from tests.harness.released import GUESSED_TITLE, HALF_STORY, OWN_TILE, SAMPLE, WHOLE_STORY, move_in
from tests.harness.simulating import Simulation
from tests.stories.making import contents
from voice_game.app.household import household_for
from voice_game.cli.main import main
from voice_game.family.own_words import OwnWords
from voice_game.family.progress import ProgressStore
from voice_game.games.catalogue import GAMES
from voice_game.stories.shelf import Shelf


@pytest.fixture
def shelf(home):
    return Shelf(move_in(home) / "stories")


def test_everything_opens_and_nothing_is_rewritten(home, shelf):
    household, progress = household_for(), ProgressStore(home)
    children = [(each.name, each.animal, each.patience) for each in household.settings.children]
    assert children == [("Léa", "rabbit", "more"), ("Tom", "bear", "normal")]
    tile, message = household.own_tiles.values()
    assert (tile.id, tile.name, message.name) == (OWN_TILE, "Biscuit", "Granny")
    assert all(path.is_file() for path in (tile.picture, tile.sound, message.sound))
    assert list(OwnWords(home).examples("Léa", "en")) == ["rabbit"]
    assert progress.memory().levels == {"dodo:Léa": "easy", "dodo:Tom": "easy"}
    assert progress.wording_uses()
    assert [saved.game for saved in progress.saved_games(GAMES)] == ["dodo", "malin"]
    half, whole = shelf.stories()
    assert (whole.title, len(whole.sentences), len(half.sentences)) == (GUESSED_TITLE, 6, 2)
    assert shelf.title_voice(whole).seconds > 1
    assert all(shelf.voice(whole.id, each).seconds > 1 for each in whole.sentences)
    assert shelf.notices == progress.notices == []
    assert contents(SAMPLE / "home").items() <= contents(home).items()


def resumed(game):
    """By the keyboard, which spares rendering any speech."""
    evening = Simulation()

    def answer(asked):
        evening.press("line", "It was a cake." if asked["topic"] == "sentence" else "")

    evening.answer = answer
    evening.on({"event": "listen", "topic": "resume"}, lambda _: evening.press("line", "yes"))
    assert evening.run(game) == "finished"
    assert evening.events("listen")[0]["topic"] == "resume"
    assert evening.events("notice") == []
    return evening


def test_the_story_that_was_stopped_is_told_to_its_end(home, shelf):
    before = shelf.sound_files(shelf.get(HALF_STORY))
    evening = resumed("dodo")
    story = shelf.get(HALF_STORY)
    assert (story.complete, len(story.sentences)) == (True, 7)
    assert min(kept["index"] for kept in evening.events("kept")) == 2
    assert before.items() <= shelf.sound_files(story).items()
    assert [saved.game for saved in ProgressStore(home).saved_games(GAMES)] == ["malin"]


def test_the_turn_that_was_left_is_played_to_the_end_of_the_game(home, shelf):
    resumed("malin")
    assert [saved.game for saved in ProgressStore(home).saved_games(GAMES)] == ["dodo"]


def test_its_backup_is_restored(home):
    assert main(["import", str(SAMPLE / "backup.zip")]) == 0
    restored, original = Shelf(home / "stories"), Shelf(SAMPLE / "home" / "stories")
    for story in map(original.get, (WHOLE_STORY, HALF_STORY)):
        assert restored.get(story.id) == story
        assert restored.sound_files(story) == original.sound_files(story)
