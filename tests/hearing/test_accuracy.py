"""Floors on real recordings. docs/hearing.md has the figures themselves.

The same clips give the same answers on every run. The only slack is for int8 arithmetic, which
differs a little from one processor to another.
"""

import warnings
from collections import Counter
from functools import partial

import pytest

from tests.harness.exam import our_answer, outcomes, sit
from tests.harness.speech import RECORDINGS, needs_recordings, read_table

pytestmark = needs_recordings
if not RECORDINGS.is_dir():
    warnings.warn(
        "HEARING ACCURACY WAS NOT TESTED: there are no recordings. Set VOICE_GAME_RECORDINGS to a "
        "folder of them, as docs/hearing.md describes.",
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
SAMPLE = slice(None, None, 28)
SAMPLE_FAULTS = Counter(
    {("french-other", "wrong"): 1, ("child-answer", "unsure"): 1, ("french-answer", "unsure"): 1}
)


def test_a_sample_of_every_group_loses_at_most_one_clip(ears):
    questions = read_table(RECORDINGS / "questions.tsv")[SAMPLE]
    found = outcomes(questions, RECORDINGS, partial(our_answer, ears))
    assert found.keys() == FLOORS.keys()
    faults = Counter(
        {(group, fault): found[group][fault] for group in found for fault in ("unsure", "wrong")}
    )
    assert (faults - SAMPLE_FAULTS).total() <= 1, +faults


@pytest.mark.full
def test_every_question(ears):
    found = sit(read_table(RECORDINGS / "questions.tsv"), RECORDINGS, partial(our_answer, ears))
    assert found.keys() == FLOORS.keys()
    short = {
        group: (right, wrong)
        for group, (right, wrong) in found.items()
        if right < FLOORS[group][0] or wrong > FLOORS[group][1]
    }
    assert short == {}
