import pytest

from scripts.benchmarks.twenty_evenings import evenings
from tests.harness.transcribing import assert_transcript


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_fifth_evening_is_fresh_and_no_evening_is_long_winded(language):
    ten = list(evenings(language))
    assert ten[4].heard_before <= 0.5
    assert ten[4].heard_before_in_story <= 0.35
    assert max(each.words_per_answer for each in ten) <= 18
    assert max(each.minutes for each in ten) < 10
    for number in (1, 5):
        assert_transcript(f"evening-{number}-{language}", ten[number - 1].transcript)
