from itertools import product

import pytest

from voice_game.text import text_from

WORDS = [
    "Zoé",
    "ÉLODIE",
    "cœur",
    "l’été",
    "«\xa0à\xa0»",
    "€",
    "Tom",
    "🐸",
    "бабушка",
    "猫",
    "-=-=-",
]
FORMS = ["[child {} {}]\n", "name = {} {}", "{} {}\r\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_even_one_short_line_is_read_right(encoding):
    for form, one, other in product(FORMS, WORDS, WORDS):
        data = form.format(one, other).encode(encoding, "ignore")
        assert text_from(data) == data.decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-32-be", "utf-16-be"])
def test_a_big_endian_mark(encoding):
    assert text_from("\ufeff[child Zoé]".encode(encoding)) == "[child Zoé]"


def test_one_accent_at_the_end_of_a_long_file():
    text = "# x\n" * 20_000 + "Zoé"
    assert text_from(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_and_never_misread(encoding):
    for form, word in product(FORMS, WORDS):
        assert text_from(form.format(word, word).encode(encoding)) is None


def test_nothing_is_text_and_zeros_are_not():
    assert (text_from(b""), text_from(bytes(64))) == ("", None)
