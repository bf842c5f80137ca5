import json

import pytest


@pytest.fixture(autouse=True)
def a_family_that_knows_the_game(home, whisper_models):
    """Skipping the first evening's explanations keeps these tests short."""
    home.mkdir()
    taught = dict.fromkeys(("recording_notice", "teach_oops", "teach_story", "goal"), 9)
    (home / "memory.json").write_text(json.dumps({"version": 1, "taught": taught}))
