import pytest

from tests.harness import installing
from tests.harness.room import Room
from tests.harness.running import game_in, needs_room
from tests.harness.voices import assert_heard_in_order

pytestmark = [pytest.mark.realtime, pytest.mark.full, needs_room]


@pytest.mark.parametrize(("kind", "natural"), [("wheel", True), ("git", False)])
def test_an_installed_copy_plays_in_the_room(tmp_path, whisper_models, kind, natural):
    source = installing.source_of(kind, tmp_path)
    program = installing.install(source, tmp_path / "environment", natural=natural)
    with Room(echo=0.3, noise_db=-60) as room:
        room.env["HOME"] = str(tmp_path / "empty home")
        with game_in(room, "play", "tell", "--players", "1", program=program) as game:
            assert game.finish() == "finished"
            assert_heard_in_order(game.told, game.played_since(game.events("kept")[-1]["seen_at"]))
