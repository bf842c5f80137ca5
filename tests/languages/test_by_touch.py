import re

import pytest

from tests.harness.paper import LANGUAGES, play, scripted, willing
from voice_game.conversation.steps import Answer, Record, Told
from voice_game.languages.language import BY_TOUCH
from voice_game.languages.loading import load_language

SPEAK = {
    "en": r"(^|[.!?,] |or |just |always )(say|call out|talk|name)\b|make a sound|keyboard",
    "fr": r"\b(dis|parle|dire)\b(?![- ](moi|nous|donc))|fais un bruit|clavier",
}


def touching(request):
    if isinstance(request, Record):
        return Told("skipped", by="key")
    return Answer(willing(request).value, "key")


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize("game", ["dodo", "malin"])
def test_with_no_microphone_nobody_is_asked_to_speak(monkeypatch, code, game):
    def asked_to_speak(**setup):
        child = scripted(
            touching, animal=["help", "wait", "stop"], draw=[None, "help"], tune=["help"]
        )
        played = play(child, language=code, game=game, players=2, **setup)
        return [line for line in played.said if re.search(SPEAK[code], line, re.IGNORECASE)]

    assert len(asked_to_speak()) > 4
    at_the_keyboard = " ".join(asked_to_speak(has_microphone=False))
    assert not re.search(r"say (draw|go)\b|dis (pioche|: vas-y)", at_the_keyboard, re.IGNORECASE)
    monkeypatch.setitem(LANGUAGES, code, LANGUAGES[code].by_touch())
    assert asked_to_speak(has_microphone=False, by_touch=True) == []


def test_each_touch_line_stands_in_for_a_line():
    lines = LANGUAGES["en"].section("lines")
    assert {key.removesuffix(BY_TOUCH) for key in lines} <= lines.keys()


def test_a_familys_own_language_does_not_turn_to_english(tmp_path):
    (tmp_path / "pt").mkdir()
    (tmp_path / "pt" / "a.toml").write_text('[lines]\nnudge_word = "Diz {word}."')
    assert load_language("pt", tmp_path).by_touch().section("lines")["nudge_word"] == "Diz {word}."
