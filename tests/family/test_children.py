import io
import json
import os
import shutil
from argparse import Namespace
from contextlib import closing, suppress

import pytest

from tests.harness.paper import play, scripted
from tests.harness.released import move_in
from tests.stories.making import contents
from voice_game.cli.main import main
from voice_game.cli.settings import settings
from voice_game.errors import GameError
from voice_game.family.children import remove_child, rename_child
from voice_game.family.own_words import OwnWords
from voice_game.family.progress import ProgressStore
from voice_game.family.settings import change_setting, load_settings
from voice_game.games.catalogue import GAMES


@pytest.mark.parametrize("new", ["Zoé", "Lou"])
def test_a_renamed_child_keeps_settings_memory_saved_game_and_own_words(home, new):
    home.mkdir()
    text = "[child Zoe]  # our youngest\npatience = more\n[child Tom]\n"
    (home / "settings.ini").write_bytes(text.encode())
    first = play(scripted(level=["shapes"]), game="dodo", children=load_settings(home).children)
    with closing(ProgressStore(home)) as progress:
        progress.save([each for each in first.evenings if each.stage == "play"][-1])
    OwnWords(home).agree("Zoe")
    OwnWords(home).add("Zoe", "en", "bear", b"outline")
    files = [home / "memory.json", home / "saved-game.json"]
    before = [path.read_text("utf-8") for path in files]
    assert all(key in before[0] for key in ('"dodo:Zoe"', '"shape:Zoe:', '"Zoe":'))

    rename_child(home, "zoe", new)

    assert (home / "settings.ini").read_text("utf-8") == text.replace("Zoe", new)
    assert OwnWords(home).examples(new, "en") == {"bear": [b"outline"]}
    for path, old in zip(files, before, strict=True):
        assert json.loads(path.read_bytes()) == json.loads(old.replace("Zoe", new))


def test_a_child_cannot_take_anothers_name(home):
    for child in ("Zoé", "Tom"):
        change_setting(home, "animal", "", child)
    with pytest.raises(GameError, match="already a child called “Zoé”"):
        rename_child(home, "Tom", "zoe")
    assert [child.name for child in load_settings(home).children] == ["Zoé", "Tom"]


def test_the_terminal_prints_only_what_was_changed(capsys):
    def printed(key=None, value=None, child=None, remove=False):
        settings(Namespace(key=key, value=value, child=child, remove=remove))
        return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]

    assert printed("Time limit", "1h30") == ["[game]", "time_limit = 90 # 0 to 240 minutes"]
    assert printed("pace", "", "Zoe") == [
        "[child Zoe]",
        "pace = 2.5 # the family's; 0.5 to 30 seconds",
    ]
    assert printed("name", "Zoé", "Zoe") == ["Zoe is now called Zoé."]
    assert {"[game]", "[child Zoé]"} < set(printed())
    assert printed(child="Zoé", remove=True) == ["Zoé was removed."]


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("1h", 60),
        ("2,5", 2.5),
        ("1 h 05", 65),
        ("1 hour 30 min", 90),
        ("1 30", None),
        ("1h75", None),
    ],
)
def test_a_time_is_read_as_it_was_meant_or_refused(home, typed, minutes):
    if minutes is None:
        with pytest.raises(GameError, match="0 to 240 minutes"):
            change_setting(home, "time_limit", typed)
    else:
        change_setting(home, "time_limit", typed)
    assert load_settings(home).time_limit == (minutes or 0)


def naming(home, name):
    """Outside the stories."""
    files = contents(home).items()
    return [path for path, data in files if name.encode() in data and "stories/" not in path]


def test_a_removed_child_is_left_only_in_the_stories_and_their_brother_loses_nothing(home):
    shutil.copy(move_in(home) / "memory.json", home / "memory.damaged")
    remove_child(home, "lea")
    assert naming(home, "Léa") == naming(home, '"patience":"more"') == []
    assert not list((home / "own-words").iterdir())
    memory, *saved = ProgressStore(home).evenings(GAMES)
    assert (memory.memory.levels, memory.memory.mastery) == ({"dodo:Tom": "easy"}, {"malin:Tom": 5})
    assert [each.id for each in memory.memory.players] == ["bear"]
    assert [[each.key for each in game.players] for game in saved] == [["rabbit", "Tom"]] * 2


def test_every_key_that_a_game_remembers_a_child_by_is_erased(home):
    change_setting(home, "telling", "finish", "Zoe")
    children = load_settings(home).children
    played = play(scripted(level=["shapes"]), game="dodo", children=children)
    with closing(ProgressStore(home)) as progress:
        progress.save([each for each in played.evenings if each.stage == "play"][-1])
    assert all(naming(home, key) for key in ("finishing:Zoe", "shape:Zoe:"))
    remove_child(home, "Zoe")
    assert naming(home, "Zoe") == []


@pytest.mark.parametrize("left", ["[child Tom]", "[child Lou]\n[child Tom]"])
def test_a_change_by_hand_can_be_finished_by_command(home, left):
    (move_in(home) / "settings.ini").write_text(left)
    if "Lou" in left:
        assert rename_child(home, "Léa", "lou") == "Lou"
        assert list(OwnWords(home).examples("Lou", "en")) == ["rabbit"]
    else:
        remove_child(home, "Léa")
    assert naming(home, "Léa") == []
    with pytest.raises(GameError, match="no child called “Sam”"):
        rename_child(home, "Sam", "Tom")


@pytest.mark.parametrize("writes", range(7))
def test_a_rename_that_was_cut_short_at_any_write_can_be_run_again(
    home, tmp_path, monkeypatch, writes
):
    rename_child(move_in(tmp_path), "Léa", "Lou")
    allowed, real = iter(range(writes)), os.replace

    def dying(*paths):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        real(*paths)

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(os, "replace", dying)
        rename_child(move_in(home), "Léa", "Lou")
    rename_child(home, "Léa", "Lou")
    assert contents(home) == contents(tmp_path)
    assert naming(home, "Léa") == []
    assert ProgressStore(home).memory().mastery["malin:Lou"] == 5


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_a_name_that_cannot_be_read_is_asked_about_once(home, monkeypatch, capsys, at_a_terminal):
    monkeypatch.setattr("sys.stdin", typed := io.StringIO("May May\nWrong\n"))
    typed.isatty = lambda: at_a_terminal
    for child, key, value in [
        ("Zoé", "pace", "3"),
        ("美美", "animal", "fox"),
        ("美美", "pace", "3"),
    ]:
        assert main(["settings", key, value, "--child", child]) == 0
    assert capsys.readouterr().err.count("cannot read") == 1
    said = [child.said_as for child in load_settings(home).children]
    assert said == ["", "May May" if at_a_terminal else ""]
