from statistics import mean

import pytest

from scripts.benchmarks.twenty_evenings import evenings
from tests.harness.transcribing import assert_transcript


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_twentieth_evening_is_fresh_and_no_evening_is_long_winded(language):
    twenty = list(evenings(language))
    repeated = sum(each.questions_asked_before for each in twenty)
    assert repeated <= 0.1 * sum(each.questions for each in twenty)
    assert twenty[-1].heard_before_in_story <= 0.35
    assert mean(each.words_per_answer for each in twenty) <= 20
    assert max(each.minutes for each in twenty) < 11
    plots = [each.plot for each in twenty]
    assert all(len(set(plots[night : night + 5])) == 5 for night in range(16))
    for number in (1, 5):
        assert_transcript(f"evening-{number}-{language}", twenty[number - 1].transcript)
