"""A mistake in settings.ini stops no game, and never turns on what a parent turned off."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_game.app.household import household_for
from voice_game.conversation.profile import Profile
from voice_game.errors import GameError
from voice_game.family.safe_settings import keep_as_read, usable_settings
from voice_game.family.settings import Settings, load_settings

CLEAN = """\
[game]
language = fr
music = no
volume = 0.2

[child Zoé]
animal = bear

[child Tom]
play_voice_back = no
"""
CHILDREN = Profile("Zoé", "bear"), Profile("Tom", play_voice_back=False)
MEANT = Settings("fr", music=False, volume=0.2, children=CHILDREN)


def written(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.ini").write_text(text, "utf-8")
    return home


@pytest.mark.parametrize(
    ("clean", "typed", "changes"),
    [
        ("language", "langauge", {}),
        ("= fr", "= klingon", {"language": None}),
        ("music = no", "music no", {}),
        ("music = no", "music = never", {}),
        ("music = no", "music = yes\nmusic = no", {}),
        ("music = no", "music = no\ncolour = blue", {}),
        ("music = no", "tunes = off", {"sleep_sounds": "none"}),
        ("music = no", "music =\nno", {}),
        ("0.2", "20", {"volume": 0.3}),
        ("[game]", "[settings]", {}),
        ("animal = bear", "animal = bear\nquiet = yes", {"quiet": True}),
        ("[child Tom]", "[child Tom", {}),
        ("[child Tom]", "child Tom", {}),
        ("[child Tom]", "[chlid Tom]", {}),
        ("[child Tom]", "[Tom]", {}),
        ("[child Tom]", "[child Tom]\nHe hates to hear himself", {}),
        ("back = no", "back = nope", {}),
        ("back = no", "back = yes\nplay_voice_back = no", {}),
        ("back = no", "back no", {}),
        ("play_voice_back", "playback", {}),
        ("play_voice_back = no", "rejouer = non", {}),
    ],
)
def test_a_mistake_is_told_and_read_safely_and_can_be_kept_so(home, clean, typed, changes):
    read = usable_settings(written(home, CLEAN.replace(clean, typed)))
    assert read.settings == replace(MEANT, **changes)
    (notice,) = read.notices
    assert "settings.ini, line " in notice
    keep_as_read(home)
    assert load_settings(home) == read.settings


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[child Tom]", "Tom"),
        ("[child Tom]", "[our boy Tom]"),
        ("[child Tom]", "[game]"),
        ("[child Tom]", "[childTom]"),
        ("Tom]\n", "Tom] "),
        ("fr\n", "fr "),
        ("[child Tom]", "[child A]\n[child B]\n[child C]\n[child D]\n[child Tom]"),
        ("[game]", "{\\rtf1"),
    ],
)
def test_with_no_safe_reading_only_what_plays_no_voice_goes_on(home, clean, typed):
    written(home, CLEAN.replace(clean, typed))
    with pytest.raises(GameError, match=r"settings\.ini"):
        household_for()
    assert "cannot be played" in household_for(plays_voices=False).notices[0]


def test_a_mistake_made_during_a_game_holds_back_no_other_change_and_removes_no_child(home):
    written(home, CLEAN.replace("back = no", "back = yes"))
    household = household_for()
    written(home, f"oops\n{CLEAN}")
    assert household.refreshed().settings == MEANT
    written(home, CLEAN.replace("[child Zoé]", "[our girl]"))
    with pytest.raises(GameError, match="line 6"):
        household.refreshed()


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, len(CLEAN) - 1), st.sampled_from(["", *"x =[]:\n"]))
def test_no_slip_that_is_noticed_plays_the_voice_or_the_music(tmp_path_factory, place, typed):
    home = written(tmp_path_factory.mktemp("home"), CLEAN[:place] + typed + CLEAN[place + 1 :])
    try:
        read = usable_settings(home)
    except GameError:
        return
    if read.notices:
        assert not read.settings.music
        assert not read.settings.children[-1].play_voice_back
