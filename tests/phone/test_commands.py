"""The unmodified program, with no sound device."""

import os

import pytest

from tests.harness.phones import game_for_phone
from tests.harness.running import run
from tests.harness.wifi import WiFi
from tests.page.browsing import shelve


@pytest.mark.parametrize(
    "command",
    [
        pytest.param(["shelf"], id="shelf"),
        *(
            pytest.param(words, id=" ".join(words) or "menu", marks=pytest.mark.full)
            for words in ([], ["play", "dodo"], ["replay", "last"])
        ),
    ],
)
def test_it_offers_a_code_and_waits(command, home, whisper_models):
    shelve(home)
    with game_for_phone(None, WiFi(), *command) as game:
        assert game.url.startswith("https://127.0.0.1:")
        game.process.terminate()
        if os.name == "posix":  # On Windows, that kills it outright.
            assert game.finish() == "interrupted"
            assert [event["event"] for event in game.seen] == ["phone", "end"]


@pytest.mark.full
def test_an_address_that_cannot_be_served_is_one_sentence():
    result = run("shelf", "--language", "fr", "--phone", "0.0.0.0")
    assert result.returncode == 1
    assert result.stderr.startswith("0.0.0.0 n’est pas une adresse de réseau domestique")
