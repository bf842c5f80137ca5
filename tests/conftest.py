import json
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.harness import models
from voice_game.messages import follow_language
from voice_game.provision.installed import model_folders

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Containers set this. Each of some hundred runs of the program would then compile it afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
_LONGEST_FULL_TEST_SECONDS = 3_600


def pytest_collection_modifyitems(items):
    for test in items:
        if test.get_closest_marker("full") or "CHECK_IN_FULL" in os.environ:
            test.add_marker(pytest.mark.timeout(_LONGEST_FULL_TEST_SECONDS))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the family's own stories, settings or language."""
    folder = tmp_path_factory.mktemp("home") / "chez Zoé"
    monkeypatch.setenv("VOICE_GAME_HOME", str(folder))
    monkeypatch.setenv("VOICE_GAME_MODELS", str(models.MODELS))
    monkeypatch.setenv("LANGUAGE", "en")
    follow_language(lambda: "en")
    return folder


@pytest.fixture
def a_family_that_knows_the_game(home, whisper_models):
    """Skipping the first evening's explanations keeps a test short."""
    home.mkdir()
    taught = dict.fromkeys(("story_and_friend_notice", "teach_oops", "teach_story", "goal"), 9)
    (home / "memory.json").write_text(json.dumps({"version": 1, "taught": taught}))


@pytest.fixture(scope="session")
def whisper_models():
    models.fetch()
    return model_folders(models.MODELS, "whisper", "en")


@pytest.fixture(scope="session")
def korean_model():
    models.fetch()
    return models.MODELS / "vosk-ko"
