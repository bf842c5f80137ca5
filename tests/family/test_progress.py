import json
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.harness.paper import play
from tests.stories.making import chirp, same
from voice_game.audio.files import write_sound
from voice_game.family.progress import ProgressStore
from voice_game.games.catalogue import GAMES

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def progress(home):
    shutil.copytree(SAMPLES / "v1" / "dodo", home)
    with closing(ProgressStore(home)) as progress:
        yield progress


@pytest.mark.parametrize(
    "sample", sorted(SAMPLES.glob("v*/*")), ids=lambda p: f"{p.parent.name}-{p.name}"
)
def test_a_game_saved_by_any_release_is_played_to_its_end(sample, home):
    shutil.copytree(sample, home)
    progress = ProgressStore(home)
    memory, (saved,) = progress.memory(), progress.saved_games(GAMES)
    assert [player.id for player in memory.players] == ["rabbit", "bear"]
    played = play(game=sample.name, saved=(saved,), memory=memory)
    assert (played.reason, progress.notices) == ("finished", [])
    assert saved.table in [evening.table for evening in played.evenings]


def test_a_saved_game_outlasts_the_menu_and_goes_when_it_is_finished(progress, home):
    (saved,) = progress.saved_games(GAMES)
    progress.save(replace(saved, stage="after"))  # As after hearing a story from the shelf.
    progress.close()
    assert (home / "saved-game.json").exists()
    with closing(ProgressStore(home)) as later:
        later.save(saved)
        later.save(replace(saved, stage="after"))
    assert not (home / "saved-game.json").exists()


@pytest.mark.parametrize("text", ["", "{", "[]", '{"version": 1, "players": 7, "game": "dodo"}'])
def test_damaged_files_are_set_aside(progress, home, text):
    for name in ("memory", "saved-game"):
        (home / f"{name}.json").write_text(text)
    assert (progress.memory().players, progress.saved_games(GAMES)) == ((), ())
    assert len(progress.notices) == 2
    assert (home / "saved-game.damaged").read_text() == text


def test_a_newer_releases_game_is_left_untouched(progress, home):
    (saved,), newer = progress.saved_games(GAMES), json.dumps({"version": 99})
    (home / "saved-game.json").write_text(newer)
    assert progress.saved_games(GAMES) == ()
    progress.save(saved)
    progress.forget("dodo")
    assert (home / "saved-game.json").read_text() == newer
    assert "newer" in progress.notices[0]


def evening_of(home, *checkpoints):
    with closing(ProgressStore(home)) as progress:
        for evening in checkpoints:
            progress.save(evening)
    return ProgressStore(home).saved_games(GAMES)


def test_each_game_keeps_its_own_saved_game_and_cues(progress, home):
    (dodo,) = progress.saved_games(GAMES)
    (malin,) = ProgressStore(SAMPLES / "v1" / "malin").saved_games(GAMES)
    write_sound(home / "saved-game-cues" / "3.flac", chirp())
    assert evening_of(home, malin) == (malin, dodo)
    assert evening_of(home, dodo) == (dodo, malin)
    assert evening_of(home, malin, replace(malin, stage="after")) == (dodo,)
    progress.save(dodo)
    assert same(progress.cue(3), chirp())
    progress.close()
    assert evening_of(home, dodo, replace(dodo, stage="after")) == ()
    assert [path.name for path in home.rglob("*.*")] == ["memory.json"]
