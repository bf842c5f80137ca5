import pytest

from tests.phone.calling import served


@pytest.fixture(autouse=True)
def no_browser_opens(monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setattr("voice_game.phone.device._FAREWELL_SECONDS", 0)


@pytest.fixture
def caller():
    with served() as caller:
        yield caller
