import re
from collections import Counter
from pathlib import Path

import pytest

import voice_game.page
from tests.games.malin.spoken import family
from tests.harness.paper import play, scripted
from voice_game import assets
from voice_game.app.household import household_for
from voice_game.conversation.profile import ANIMALS
from voice_game.conversation.steps import NTH, Ask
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


@pytest.mark.parametrize(
    ("game", "options"),
    [("", {}), ("dodo", {"real_box": "yes"}), ("malin", {}), ("malin", {"real_box": "yes"})],
)
def test_no_two_buttons_on_one_screen_share_a_picture(game, options):
    household, header = household_for(), ("question-mark", "shelf", "microphone")
    child = scripted(
        after=["more"], menu=["story"], tune=["level"], level=["shapes"] * (game != "malin"),
        listen=["change"], draw=["stop", "wait"], lines=["line-2", "line-3", "game-over"],
    )  # fmt: skip
    children = family("first", "easy", "full")
    played = play(child, game=game, players=3, options=options, children=children)
    asks = played.of(Ask)
    assert len(asks) > 8
    for buttons in {(*ask.options, *ask.commands, *header) for ask in asks}:
        # A real box can bring the same tile twice, and then the picture is the same thing.
        names = {name.partition(NTH)[0] for name in buttons}
        shown = Counter(picture_for(name, household.picture).stem for name in names)
        assert [picture for picture, count in shown.items() if count > 1] == [], buttons
