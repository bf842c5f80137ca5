"""Every plot has all of its lines, short and whole, in every language."""

import itertools
import re
import string

import pytest

from tests.harness.paper import LANGUAGES, WORLDS
from voice_game import assets
from voice_game.conversation.steps import say
from voice_game.languages.wording import Wording

REPERTOIRE = WORLDS["repertoire"]
PLOTS = REPERTOIRE.plots
SAID, ASKED, BEGUN = r".*[.!?]", r".*\?", r".*\S…"

# How each line ends, its most words as written, and the values that it may use.
FRAME = {
    **dict.fromkeys(("opening", "chapter"), (SAID, 20, "")),
    **dict.fromkeys(("onward_1", "onward_2", "onward_3", "echo_after"), (SAID, 9, "")),
    **dict.fromkeys(("company", "company_one", "cast", "cast_one"), (SAID, 10, "cast")),
    **dict.fromkeys(("echo", "echo_ending"), (BEGUN, 13, "")),
    **dict.fromkeys(("solved", "ending"), (SAID, 16, "")),
}
QUESTIONS = {"ask": (ASKED, 10, "tile"), "opening": (BEGUN, 10, "tile"), "why": (ASKED, 12, "tile")}
PART = {"line": (SAID, 11, "tile"), **QUESTIONS}
FORK = {"line": (SAID, 11, ""), "ask": (ASKED, 12, "teller")}
PICTURE = {"chosen": (SAID, 10, ""), "ending": (SAID, 10, "")}
TWICE_WRITTEN = ("first", "stage_1", "stage_2", "stage_3", "last")
KINDS = ("character", "thing")

each_plot = pytest.mark.parametrize(("name", "code"), list(itertools.product(PLOTS, LANGUAGES)))


def pictures_of(plot):
    return [picture for pair in (*plot.early, *plot.late) for picture in pair]


def wanted_lines(plot):
    parts = [f"{part}_{kind}" for part in TWICE_WRITTEN for kind in KINDS]
    groups = {
        **dict.fromkeys((*parts, "kiss", "clown"), PART),
        **dict.fromkeys(("early_1", "early_2", "late_1", "late_2"), FORK),
        **dict.fromkeys(pictures_of(plot), PICTURE),
        **{f"{each}_{kind}": QUESTIONS for each in pictures_of(plot) for kind in KINDS},
    }
    return FRAME | {f"{group}_{k}": v for group, lines in groups.items() for k, v in lines.items()}


def lines_of(name, code):
    start, lines = f"plot_{name}_", LANGUAGES[code].section("lines")
    return {key.removeprefix(start): line for key, line in lines.items() if key.startswith(start)}


def values_in(text):
    return {field.split(".")[0] for _, field, _, _ in string.Formatter().parse(text) if field}


def test_there_are_enough_plots_and_each_has_pictures_that_exist():
    assert len(PLOTS) >= 8
    for plot in PLOTS.values():
        pictures = pictures_of(plot)
        assert len(set(pictures) & assets.pictures().keys()) == len(pictures) == 8
        assert plot.answers.keys() <= {*TWICE_WRITTEN, "kiss", "clown", *pictures}
        assert set(plot.answers.values()) <= REPERTOIRE.pictures_by_kind.keys()
    assert set().union(*REPERTOIRE.pictures_by_kind.values()) <= assets.pictures().keys()


@each_plot
def test_every_line_is_there_and_fits_its_place(name, code):
    lines, wanted, faults = lines_of(name, code), wanted_lines(PLOTS[name]), []
    assert lines.keys() == wanted.keys()
    for key, (ending, most, value) in wanted.items():
        assert isinstance(lines[key], str) or value == "teller", key
        for text in lines[key] if isinstance(lines[key], list) else [lines[key]]:
            used, words = values_in(text), re.findall(r"\S*\w\S*", text)
            fits = re.fullmatch(ending, text) and len(words) <= most
            # A question that names neither would be the same each time that the plot is told.
            named = used & {"tile", "want"} if value == "tile" else not value or value in used
            # A fork's pairs take turns, so its questions are new without that.
            named = named or key.startswith(tuple(pictures_of(PLOTS[name])))
            if not (fits and used <= {"heroes", "want", value} and (named or key.endswith("line"))):
                faults.append(f"{key}: {text}")
    assert not faults, "\n".join(faults)
    assert all({"heroes", "want"} <= values_in(lines[key]) for key in ("opening", "chapter"))
    assert "want" in values_in(lines["ending"])


@each_plot
def test_every_line_can_be_worded_for_each_want_and_a_fork_names_its_pictures(name, code):
    language, plot = LANGUAGES[code], PLOTS[name]
    values = {"heroes": ("bear", "fox"), "cast": ("owl",), "tile": "that-picture", "teller": "fox"}
    for want, key in itertools.product((1, 2, 3), lines_of(name, code)):
        line = say(f"plot_{name}_{key}", want=f"{name}-{want}", **values)
        for words in Wording(language).in_turn(line):
            assert re.fullmatch(r"[A-ZÀ-ÝŒ][^{}]*", words.text), words.text
            if fork := re.fullmatch(r"(early|late)_(\d)_ask", key):
                pair = getattr(plot, fork[1])[int(fork[2]) - 1]
                assert all(language.form(each) in words.text for each in pair), words.text


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_two_plots_ask_the_same(code):
    asked = [
        line
        for name in PLOTS
        for key, line in lines_of(name, code).items()
        if key.endswith(("_ask", "_opening", "_why")) and isinstance(line, str)
    ]
    assert {line for line in asked if asked.count(line) > 1} == set()
