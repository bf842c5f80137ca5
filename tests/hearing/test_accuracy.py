"""Floors on real recordings. docs/hearing.md has the figures themselves."""

from functools import partial

import pytest

from tests.hearing.exam import our_answer, sit
from tests.hearing.speech import RECORDINGS, needs_recordings, read_table

pytestmark = needs_recordings

# In percent: the least right, and the most wrong. Chatter and French answers are allowed one clip
# under their targets, because int8 arithmetic differs a little from one processor to another.
FLOORS = {
    "child-answer": (92, 2),
    "child-phrase": (80, 5),
    "child-other": (94, 6),
    "child-chatter": (95, 5),
    "adult-answer": (98, 1),
    "adult-other": (95, 5),
    "french-answer": (89, 3),
    "french-other": (94, 6),
    "noise": (97, 3),
}


def results(ears, questions):
    return sit(questions, RECORDINGS, partial(our_answer, ears))


@pytest.mark.parametrize("group", FLOORS)
def test_a_sample_of_each_group(ears, group):
    """So few clips get a slack of two, which still shows a broken stage at once."""
    rows = [row for row in read_table(RECORDINGS / "questions.tsv") if row["group"] == group]
    count = 40 if group == "child-answer" else 10
    right, wrong = results(ears, rows[:: len(rows) // count][:count])[group]
    least, most = FLOORS[group]
    assert right >= least - 200 / count
    assert wrong <= most + 200 / count


@pytest.mark.full
def test_every_question(ears):
    found = results(ears, read_table(RECORDINGS / "questions.tsv"))
    assert found.keys() == FLOORS.keys()
    short = {
        group: (right, wrong)
        for group, (right, wrong) in found.items()
        if right < FLOORS[group][0] or wrong > FLOORS[group][1]
    }
    assert short == {}
