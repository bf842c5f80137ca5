"""The French manual keeps up with the English one."""

import re
from pathlib import Path

import pytest

from scripts.manual.translations import is_current, renew

PROJECT = Path(__file__).parents[1]
FRENCH = [
    "README.fr.md",
    *sorted(f"docs/parents/fr/{page.name}" for page in PROJECT.glob("docs/parents/*.md")),
]


@pytest.mark.parametrize("name", FRENCH)
def test_the_french_follows_the_english(name):
    assert is_current(PROJECT / name), (
        f"The English has changed. Bring {name} up to date, then run "
        f"`python -m scripts.manual.translations {name}`."
    )


@pytest.mark.parametrize("name", FRENCH)
def test_french_punctuation_has_its_no_break_space(name):
    code = r"```.*?```|^    [^\n]*|`[^`]*`|<[^>]*>|\]\([^)]*\)|!\[|(?<=\d):(?=\d)"
    prose = re.sub(code, "x", (PROJECT / name).read_text("utf-8"), flags=re.S | re.M)
    assert re.findall(r".{0,20}(?:[^\xa0][?!:;»]|«[^\xa0])", prose) == []


@pytest.mark.parametrize(
    ("english", "french"), [("a.md", "fr/a.md"), ("README.md", "README.fr.md")]
)
def test_a_changed_word_is_noticed_until_the_digest_is_renewed(tmp_path, english, french):
    english, french = tmp_path / english, tmp_path / french
    french.parent.mkdir(exist_ok=True)
    english.write_text("Ten minutes.")
    assert not is_current(french)
    french.write_text("Dix minutes.\n")
    renew(french)
    english.write_text("Ten\nminutes.\n")
    assert is_current(french)
    english.write_text("Five minutes.")
    assert not is_current(french)
    renew(french)
    assert is_current(french)
    assert french.read_text().splitlines()[1:] == ["Dix minutes."]
