import pytest

from voice_game.speaking.names import needs_said_as


@pytest.mark.parametrize("name", ["美美", "Nguyễn", "Саша", "محمد", "Łucja", "🦄", "***", "Ng"])
def test_a_parent_is_asked_how_to_say_a_name_that_can_only_be_guessed(name):
    assert needs_said_as(name)


@pytest.mark.parametrize("name", ["", "Maya", "TJ", "Zoe\u0301", "Maël-Œdipe", "N’Golo", "Mia 🦄"])
def test_a_name_in_the_voices_own_letters_is_not_asked_about(name):
    assert not needs_said_as(name)
