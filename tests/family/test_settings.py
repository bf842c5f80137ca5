import dataclasses
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_game.conversation.profile import Profile
from voice_game.errors import GameError
from voice_game.family import options
from voice_game.family.children import remove_child
from voice_game.family.settings import (
    Settings,
    change_setting,
    describe,
    load_settings,
)
from voice_game.games.catalogue import GAME_OPTIONS

CLEAN = """\
# Notre maison
[game]
language = fr
speed = 0.8  # Zoé likes it slow
quiet = yes
time_limit = 30
microphone = USB Audio #2 (hw:1,0)
patience = more

[child Zoé]
animal = bear
answering = one-switch

# Her brother
[child Tom]
patience = normal
"""
MEANT = Settings(
    language="fr",
    speed=0.8,
    quiet=True,
    time_limit=30,
    microphone="USB Audio #2 (hw:1,0)",
    patience="more",
    children=(Profile("Zoé", "bear", "one-switch", patience="more"), Profile("Tom")),
)


def loaded(home, content):
    (home / "settings.ini").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_settings(home)


def test_with_no_file_the_defaults_apply(tmp_path):
    assert load_settings(tmp_path / "nowhere") == Settings()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_editors_file_reads_and_can_be_changed(tmp_path, encoding, newline):
    mark = "\ufeff" if encoding.endswith(("-le", "-be")) else ""
    assert loaded(tmp_path, (mark + CLEAN).replace("\n", newline).encode(encoding)) == MEANT
    change_setting(tmp_path, "volume", "50%")
    assert load_settings(tmp_path) == dataclasses.replace(MEANT, volume=0.5)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[game]\n", ""),
        ("[game]", "  [ GAME ] ; ours"),
        ("= fr", "= Français"),
        ("= fr", "= fr_FR"),
        ("= fr", "= fr."),
        ("0.8", "0.8."),
        ("= fr", "= “fr”"),
        ("= fr", "\u00a0: «\u202ffr\u202f»"),
        ("0.8", "0,8"),
        ("0.8", "80 %"),
        ("0.8", "'.8'"),
        ("quiet = yes", "\tQUIET=Oui"),
        ("time_limit = 30", "Time limit: 30 minutes"),
        ("time_limit = 30", "time-limit = 0,5 h"),
        ("time_limit = 30", "time_limit = 30\ntime_limit = 30\nvolume ="),
        ("one-switch", "One Switch"),
        ("bear", "Ours"),
        ("[child Zoé]", unicodedata.normalize("NFD", "[Enfant : Zoé]")),
    ],
)
def test_as_people_type_it(tmp_path, clean, typed):
    assert loaded(tmp_path, CLEAN.replace(clean, typed)) == MEANT


def test_a_device_named_with_a_joined_emoji(tmp_path):
    assert loaded(tmp_path, "speaker = Mum 👩\u200d🎨").speaker == "Mum 👩\u200d🎨"


def test_the_file_that_textedit_saves_is_not_ignored(tmp_path):
    (tmp_path / "settings.ini.rtf").write_text("{\\rtf1 quiet = yes}")
    with pytest.raises(GameError, match=r"settings\.ini\.rtf is not plain text"):
        load_settings(tmp_path)


@pytest.mark.parametrize("name", ["Settings.ini.txt", "settings.txt"])
def test_the_name_that_notepad_gives_the_file(tmp_path, name):
    (tmp_path / name).write_bytes(CLEAN.encode())
    assert load_settings(tmp_path) == MEANT


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("speed", "sped", "line 4: there is no setting called “sped”; write speed"),
        ("0.8", "80", r"line 4: speed cannot be “80”; use 0.5 to 2 \(50% to 200%\)"),
        ("0.8", "nan", "line 4: speed cannot be"),
        ("= 30", "= 30 s", "line 6: time_limit cannot be"),
        ("= yes", "= maybe", "line 5: quiet cannot be “maybe”; use yes or no"),
        ("quiet = yes", "quiet", "line 5: “quiet” has no = sign"),
        ("quiet = yes", "speed = 1", "line 5: speed is already set on line 4"),
        ("quiet = yes", "animal = fox", "line 5: animal is for one child"),
        ("animal = bear", "quiet = no", "line 11: quiet is for the whole family"),
        ("[child Tom]", "[Tom]", r"line 15: .*write \[game\] or \[child NAME\]"),
        ("[child Tom]", "[child Tom", "line 15: this heading is incomplete"),
        ("[child Tom]", "".join(f"[child {n}]\n" for n in "ABCDE"), "line 19: at most 5"),
        ("# Notre", "{\\rtf1", "is not plain text"),
        pytest.param("# Notre", "#" * 100_001, "is over 100 kB", id="huge"),
    ],
)
def test_a_mistake_is_placed_and_explained(tmp_path, clean, typed, message):
    with pytest.raises(GameError, match=rf"settings\.ini,? {message}"):
        loaded(tmp_path, CLEAN.replace(clean, typed))


def test_a_change_touches_one_line_and_can_mend_a_mistake(tmp_path):
    (tmp_path / "settings.ini").write_bytes(CLEAN.replace("0.8", "slow").encode())
    change_setting(tmp_path, "Speed", "1,2")
    change_setting(tmp_path, "pace", "4 s", child="ZOE")
    expected = CLEAN.replace("0.8", "1.2").replace("one-switch\n", "one-switch\npace = 4\n")
    assert (tmp_path / "settings.ini").read_text("utf-8") == expected


def test_an_empty_value_makes_a_child_follow_the_family_again(tmp_path):
    loaded(tmp_path, CLEAN)
    change_setting(tmp_path, "patience", "", child="Tom")
    assert load_settings(tmp_path).children[1].patience == "more"


@pytest.mark.parametrize(
    "change",
    [
        ("volume", "loud"),
        ("volum", "1"),
        ("speaker", "a\nquiet = no"),
        ("animal", "fox", "A]\n[game"),
        ("animal", "fox", " "),
    ],
)
def test_a_refused_change_leaves_the_file_alone(tmp_path, change):
    loaded(tmp_path, CLEAN)
    with pytest.raises(GameError):
        change_setting(tmp_path, *change)
    assert (tmp_path / "settings.ini").read_bytes() == CLEAN.encode()


def test_children_are_added_up_to_five_and_removed(tmp_path):
    loaded(tmp_path, CLEAN)
    for name in "ABC":
        change_setting(tmp_path, "animal", "fox", name)
    with pytest.raises(GameError, match="At most 5"):
        change_setting(tmp_path, "animal", "fox", "D")
    remove_child(tmp_path, "zoé")
    assert [child.name for child in load_settings(tmp_path).children] == ["Tom", *"ABC"]
    assert "# Her brother" in (tmp_path / "settings.ini").read_text("utf-8")
    with pytest.raises(GameError, match="choose one of Tom, A, B, C"):
        remove_child(tmp_path, "Zoé")


def test_every_setting_is_described_and_reads_back_as_shown_even_changed_at_once(tmp_path):
    for known, holder in ((options.GAME, Settings), (options.CHILD, Profile)):
        names = {field.name for field in dataclasses.fields(holder)}
        assert known.keys() - GAME_OPTIONS.keys() == names - {
            "children",
            "name",
            "options",
            "inherited",
        }
    one_child = dataclasses.replace(MEANT, children=MEANT.children[:1])
    with ThreadPoolExecutor(3) as threads:
        fields = describe(one_child)
        list(threads.map(lambda f: change_setting(tmp_path, f.key, f.value, f.child), fields))
    assert load_settings(tmp_path) == one_child


def test_the_templates_examples_are_the_defaults(tmp_path):
    change_setting(tmp_path, "quiet", "no")
    lines = (tmp_path / "settings.ini").read_text("utf-8").splitlines()
    examples = [line.removeprefix("# ") for line in lines if " =" in line]
    assert len(examples) == len(options.GAME) + 1
    assert loaded(tmp_path, "\n".join(examples)) == Settings()


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[2] / "docs/parents/settings.md").read_text("utf-8")
    assert [key for key in options.GAME | options.CHILD if f"`{key}`" not in manual] == []


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text("a #;=:\"'“”«»[]\\2", max_size=10))
def test_a_device_name_stays_text(tmp_path_factory, middle):
    home, name = tmp_path_factory.mktemp("home"), f"x{middle}x"
    change_setting(home, "speaker", name)
    assert load_settings(home) == Settings(speaker=name)


def test_half_a_game_is_refused_but_a_file_that_has_one_still_opens(home):
    with pytest.raises(GameError, match="whole number"):
        change_setting(home, "games", "1,5")
    change_setting(home, "games", "2")
    path = home / "settings.ini"
    path.write_text(path.read_text("utf-8").replace("games = 2", "games = 1.5"), "utf-8")
    assert round(load_settings(home).games) == 2
