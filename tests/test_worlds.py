"""Every picture can play every part of a story, in every language."""

import re

import pytest

from tests.harness.worlds import FOLDERS, PICTURES, WORLDS, read
from voice_game.assets import PACKAGE
from voice_game.games.dodo.tiles import SPECIALS

STORYTELLING = PACKAGE / "storytelling"
CODES = ("en", "fr")
TILES = (*PICTURES, *SPECIALS)

# How a form begins and ends, and its most words.
QUESTION, OPENING, SENTENCE = r"[A-ZÀ-Ý].*\?", r"[A-ZÀ-Ý].*\w", r"[A-ZÀ-Ý].*[.!?]"
MEETINGS = ("meet_1", "meet_2", "meet_3")
TILE_FORMS = {
    **dict.fromkeys(MEETINGS, (SENTENCE, 10)),
    "trouble": (SENTENCE, 14),
    **dict.fromkeys(("trouble_ask", "ask_1", "ask_2", "ask_3"), (QUESTION, 10)),
    **dict.fromkeys(("trouble_opening", "opening_1", "opening_2", "opening_3"), (OPENING, 10)),
    "why": (QUESTION, 10),
    "tale": (SENTENCE, 18),
}
# These come more often than the others, and the kiss and the clown have their parts in each plot.
MORE_MEETINGS = dict.fromkeys(("meet_4", "meet_5", "meet_6"), (SENTENCE, 10))
ONLY_MET = dict.fromkeys((*MEETINGS, *MORE_MEETINGS), (SENTENCE, 10))
WORLD_FORMS = {
    **{f"arrive_{n}": (SENTENCE, 12) for n in (1, 2, 3)},
    **{f"surprise_{n}": (SENTENCE, 14) for n in (1, 2, 3, 4)},
    "goodnight": (SENTENCE, 12),
}
KINDS = {"en": {None, "an"}, "fr": {None, "f", "m-vowel", "f-vowel"}}


def nouns(code):
    files = [folder / "words" / f"{code}.toml" for folder in FOLDERS.values()]
    files.append(STORYTELLING / "words" / f"{code}.tiles.toml")
    return {name: noun for path in files for name, noun in read(path)["nouns"].items()}


NOUNS = {code: nouns(code) for code in CODES}


def word_count(text):
    return sum(any(letter.isalpha() for letter in word) for word in text.split())


def test_four_worlds_share_out_sixty_pictures():
    assert set(WORLDS) == {"sea", "farm", "sky", "wood"}
    assert [len(world["pictures"]) for world in WORLDS.values()] == [15] * 4
    assert len({*TILES, *WORLDS}) == len(TILES) + len(WORLDS)
    assert {"castle", "frog"} <= set(WORLDS["wood"]["pictures"])


@pytest.mark.parametrize("world", WORLDS)
def test_a_world_holds_its_own_art_sounds_and_words(world):
    folder, names = FOLDERS[world], {world, *WORLDS[world]["pictures"]}
    sounds = {*names, f"{world}-ambience"}
    assert {path.stem for path in folder.glob("art/*")} == names
    assert {path.stem for path in folder.glob("sounds/*")} == sounds
    for code in CODES:
        words = read(folder / "words" / f"{code}.toml")
        assert (set(words["nouns"]), set(words["sounds"])) == (names, sounds)


def test_every_tile_offers_three_other_pictures_as_answers():
    choices = read(STORYTELLING / "choices.toml")["choices"]
    assert set(choices) == set(SPECIALS) - {"kiss", "clown"}
    for world in WORLDS.values():
        assert list(world["choices"]) == world["pictures"]
        choices |= world["choices"]
    for tile, answers in choices.items():
        assert len(answers) == len(set(answers) - {tile}) == 3, tile
        assert set(answers) <= {*PICTURES, "teddy", "slippers", "kiss"}, tile


@pytest.mark.parametrize("code", CODES)
def test_every_form_is_there_and_fits_its_place_and_its_word_limit(code):
    faults = []
    for name in (*TILES, *WORLDS):
        noun, forms = NOUNS[code][name], WORLD_FORMS if name in WORLDS else TILE_FORMS
        if name in SPECIALS:
            forms = ONLY_MET if name in ("kiss", "clown") else forms | MORE_MEETINGS
        assert noun.keys() - {"name", "kind", "say"} == forms.keys(), name
        faults += [
            f"{name}.{form}: {noun[form]}"
            for form, (shape, most) in forms.items()
            if not re.fullmatch(shape, noun[form]) or word_count(noun[form]) > most
        ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("code", CODES)
def test_a_name_means_one_picture_and_takes_the_right_article(code):
    named = [NOUNS[code][name] for name in (*PICTURES, *WORLDS)]
    spoken = [word for noun in named for word in (noun["name"], *noun.get("say", ()))]
    assert len(set(spoken)) == len(spoken)
    for noun in named:
        assert noun.get("kind") in KINDS[code]
        vowel = noun["name"][0] in "aeiouéîœ" and noun["name"] != "unicorn"
        assert vowel == (noun.get("kind") in ("an", "m-vowel", "f-vowel")), noun["name"]


@pytest.mark.parametrize("code", CODES)
def test_a_line_that_brings_a_picture_in_names_it(code):
    for picture in PICTURES:
        noun = NOUNS[code][picture]
        for form in (*MEETINGS, "trouble"):
            assert noun["name"] in noun[form].lower(), (picture, form)


@pytest.mark.parametrize("code", CODES)
def test_no_two_tiles_share_a_line(code):
    for forms in (MEETINGS, ("ask_1", "ask_2", "ask_3", "trouble_ask", "why"), ("trouble", "tale")):
        lines = [NOUNS[code][tile][form] for tile in PICTURES for form in forms]
        assert {line for line in lines if lines.count(line) > 1} == set()


@pytest.mark.parametrize(("code", "wrong"), [("en", r"[\d{}]| [?!:]"), ("fr", r"[\d{}']|\S[?!:]")])
def test_lines_are_written_for_a_voice_and_in_the_languages_typography(code, wrong):
    lines = [line for noun in NOUNS[code].values() for line in noun.values()]
    assert [line for line in lines if isinstance(line, str) and re.search(wrong, line)] == []
