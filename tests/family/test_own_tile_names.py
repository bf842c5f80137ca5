from argparse import Namespace

import pytest

from tests.harness.paper import LANGUAGES
from voice_game.app.household import household_for


@pytest.mark.parametrize(
    ("code", "written", "the", "a"),
    [
        ("en", "octopus", "the octopus", "an octopus"),
        ("en", "a unicorn", "the unicorn", "a unicorn"),
        ("en", "The tractor", "the tractor", "a tractor"),
        ("en", "wellies", "the wellies", "some wellies"),
        ("en", "bus", "the bus", "a bus"),
        ("en", "Rex", "Rex", "Rex"),
        ("en", "granny's house", "granny's house", "granny's house"),
        ("en", "our car", "our car", "our car"),
        ("fr", "une pieuvre", "la pieuvre", "une pieuvre"),
        ("fr", "une étoile", "l’étoile", "une étoile"),
        ("fr", "l'avion", "l’avion", "un avion"),
        ("fr", "Le tracteur", "le tracteur", "un tracteur"),
        ("fr", "des bottes", "les bottes", "des bottes"),
        ("fr", "Mamie", "Mamie", "Mamie"),
    ],
)
def test_a_familys_tile_gets_its_article(code, written, the, a):
    language = LANGUAGES[code].with_own_noun("own-1", written, "")
    assert (language.form("own-1", "the"), language.form("own-1", "a")) == (the, a)


def write_tiles(home, text):
    (home / "tiles").mkdir(parents=True)
    (home / "tiles" / "tiles.ini").write_text(text, encoding="utf-8")


def test_a_tile_has_a_name_in_each_language(home):
    write_tiles(home, "[octopus]\nname fr = une pieuvre\n[dog]\nname_en = Rex\n")
    english, french = (household_for(Namespace(language=code)) for code in ("en", "fr"))
    tiles = list(english.own_tiles)
    assert [english.language.form(tile, "the") for tile in tiles] == ["the octopus", "Rex"]
    assert [french.language.form(tile, "the") for tile in tiles] == ["la pieuvre", "le chien"]
    assert french.engines.family_speech().words.search("Voici la pieuvre !")


def test_a_name_in_a_language_that_the_game_lacks_is_told_of(home):
    write_tiles(home, "[octopus]\nname fe = une pieuvre\n")
    assert "a tile has no “name_fe”" in household_for().notices[0]
