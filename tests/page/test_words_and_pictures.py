import re
from pathlib import Path

import pytest

import voice_game.page
from voice_game import assets
from voice_game.app.household import household_for
from voice_game.conversation.profile import ANIMALS
from voice_game.family.options import CHILD, GAME
from voice_game.family.values import Choice
from voice_game.languages.loading import available, load_language
from voice_game.page.pictures import FALLBACK, picture_for
from voice_game.plots.loading import repertoire

STATIC = Path(voice_game.page.__file__).parent / "static"


@pytest.mark.parametrize("code", ["en", "fr"])
def test_every_word_and_setting_on_the_page_is_in_the_language(code):
    source = "".join(
        path.read_text(encoding="utf-8")
        for path in (*STATIC.rglob("*.*"), *assets.files("view.js"))
    )
    wanted = set(re.findall(r'(?:words\.say\(|data-word=|data-label=)"(\w+)"', source))
    wanted |= {f"refused_{reason}" for reason in re.findall(r'refusal\("(\w+)"', source)}
    assert {"gate", "refused_microphone"} < wanted
    for key, option in (GAME | CHILD).items():
        choices = option.kind.values if isinstance(option.kind, Choice) else ()
        wanted |= {
            f"setting_{key}",
            *(f"value_{c}" for c in choices if c not in (*ANIMALS, *available())),
        }
    assert wanted - set(load_language(code).section("page")) == set()


def test_answers_have_pictures_and_anything_else_gets_a_tile():
    household = household_for()
    nouns = set(household.language.section("nouns"))
    nouns -= {noun for noun in nouns if noun.startswith(("all-", "side-", "spot-"))}
    # A plot's wants, and the words for an unknown picture, are said and never offered.
    nouns -= {noun for noun in nouns if noun.rpartition("-")[0] in repertoire().plots}
    nouns -= {FALLBACK.stem, "that-picture"}
    assert {noun for noun in nouns if picture_for(noun, household.picture) == FALLBACK} == set()
    assert picture_for("a tile that was removed", household.picture) == FALLBACK
