import json
from argparse import Namespace
from contextlib import closing

import pytest

from tests.harness.paper import play, scripted
from voice_game.cli.settings import settings
from voice_game.errors import GameError
from voice_game.family.own_words import OwnWords
from voice_game.family.progress import ProgressStore
from voice_game.family.renaming import rename_child
from voice_game.family.settings import change_setting, load_settings


@pytest.mark.parametrize("new", ["Zoé", "Lou"])
def test_a_renamed_child_keeps_settings_memory_saved_game_and_own_words(home, new):
    home.mkdir()
    text = "[child Zoe]  # our youngest\npatience = more\n[child Tom]\n"
    (home / "settings.ini").write_text(text)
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
