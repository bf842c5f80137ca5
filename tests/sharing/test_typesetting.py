import numpy as np
import pytest

from tests.stories.making import keepsake, tell
from voice_game.sharing.scenes import sentence_scene
from voice_game.sharing.typesetting import drawable, runs

IN_NO_USUAL_FONT = "\N{TANGUT ITERATION MARK}"


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("הדוב הלך לישון עם Zoe!", [True]),
        ("Zoe ذهبت إلى النوم", [True]),
        ("שלום! (a guess)", [True]),
        ("The bear said שלום to us. Then he slept.", [False]),
        ("Then came the bear… הדוב הלך. הוא ישן!", [False, True]),
    ],
)
def test_each_sentence_runs_its_own_way(text, ways):
    assert [way for _, way in runs(text)] == ways


def test_a_right_to_left_subtitle_ends_at_the_left(shelf):
    scene = sentence_scene(keepsake(shelf, tell(shelf, count=1)), 0, "הדוב הלך לישון Zoe______")
    if shelf.notices:
        pytest.skip("needs a font with Hebrew letters")
    lit = np.asarray(scene.convert("L"))[580:690] > 180
    left, right = np.array_split(lit[:, lit.any(axis=0)], 8, axis=1)[::7]
    assert left.any(axis=1).sum() < 5 < right.any(axis=1).sum(), "the underscores come last"


def test_a_letter_that_no_font_has_is_not_drawn_as_a_box_and_is_reported_once(shelf):
    story = keepsake(shelf, tell(shelf, count=1))
    assert drawable("Zoé, Nguyễn & co") == "Zoé, Nguyễn & co"
    assert IN_NO_USUAL_FONT not in drawable(f"Zoé {IN_NO_USUAL_FONT}")
    for subtitle in ("Zoé", IN_NO_USUAL_FONT, IN_NO_USUAL_FONT):
        sentence_scene(story, 0, subtitle)
    assert ["no font for some Tangut letters" in each for each in shelf.notices] == [True]
