"""Floors on real recordings. docs/contributors/hearing.md has the figures themselves.

The same clips give the same answers on every run. The only slack is for int8 arithmetic, which
differs a little from one processor to another.
"""

import warnings
from collections import Counter
from functools import cache, partial

import pytest

from tests.harness.exam import our_answer, outcomes, questions_in, sit
from tests.harness.speech import RECORDINGS, needs_recordings, still_wrong

pytestmark = needs_recordings
if not RECORDINGS.is_dir():
    warnings.warn(
        "HEARING ACCURACY WAS NOT TESTED: there are no recordings. Set VOICE_GAME_RECORDINGS to a "
        "folder of them, as docs/contributors/hearing.md describes.",
        stacklevel=1,
    )

# In percent: the least right, and the most wrong.
FLOORS = {
    "child-answer": (92, 1),
    "child-phrase": (94, 3),
    "child-other": (95, 5),
    "child-chatter": (97, 3),
    "adult-answer": (98, 1),
    "adult-other": (95, 5),
    "english-game-word": (96, 2),
    "french-answer": (94, 3),
    "french-game-word": (95, 1),
    "french-other": (96, 4),
    "noise": (97, 3),
}
# The same, through measured rooms and over household noise.
FLOORS_ACROSS_ROOMS = {
    "child-answer": (87, 1.3),
    "child-phrase": (76, 3),
    "child-other": (95, 5),
    "child-chatter": (92, 8),
    "adult-answer": (90, 1),
    "adult-other": (92, 8),
    "english-game-word": (92, 2),
    "french-answer": (79, 3),
    "french-game-word": (80, 1),
    "french-other": (94, 6),
    "noise": (97, 3),
}
# Hearing was meant to reach these, and does not yet.
AIMS_NOT_MET = [
    ("close", "english-game-word", (97, 1)),
    ("across rooms", "adult-other", (95, 5)),
    ("across rooms", "child-chatter", (97, 3)),
]
TOO_FEW = still_wrong("It is a few clips short.")
# A sample takes every so many questions, and is known to have these faults.
SAMPLES = {
    "close": (14, {("child-answer", "unsure"): 1}),
    "across rooms": (41, {}),
}
ROOMS = {"close": None, "across rooms": RECORDINGS / "rooms"}


@cache
def percentages(ears, where, group):
    asked = [row for row in questions_in(RECORDINGS / "questions.tsv") if row["group"] == group]
    return sit(asked, RECORDINGS, partial(our_answer, ears), ROOMS[where])[group]


@pytest.mark.parametrize("where", SAMPLES)
def test_a_sample_of_every_group_loses_at_most_one_more_clip(ears, where):
    every, known = SAMPLES[where]
    questions = questions_in(RECORDINGS / "questions.tsv")[::every]
    found = outcomes(questions, RECORDINGS, partial(our_answer, ears), ROOMS[where])
    assert found.keys() == FLOORS.keys()
    faults = Counter(
        {(group, fault): found[group][fault] for group in found for fault in ("unsure", "wrong")}
    )
    assert (faults - Counter(known)).total() <= 1, +faults


@pytest.mark.full
@pytest.mark.parametrize(
    ("where", "group", "floor"),
    [
        *(("close", *each) for each in FLOORS.items()),
        *(("across rooms", *each) for each in FLOORS_ACROSS_ROOMS.items()),
        *(pytest.param(*each, marks=TOO_FEW) for each in AIMS_NOT_MET),
    ],
    ids=str,
)
def test_every_question(ears, where, group, floor):
    (right, wrong), (least_right, most_wrong) = percentages(ears, where, group), floor
    assert right >= least_right
    assert wrong <= most_wrong
