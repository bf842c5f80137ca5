import pytest

from voice_game.stories.shelf import Shelf


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "Zoé et Noël" / "mes histoires")
