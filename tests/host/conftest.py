import pytest


@pytest.fixture(autouse=True)
def every_family_here(a_family_that_knows_the_game):
    pass
