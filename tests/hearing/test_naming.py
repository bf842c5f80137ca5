import pytest

from tests.harness import voices
from tests.harness.speech import offer, scene
from voice_game.audio.samples import HEARING_RATE
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.sentences.naming import surely_named

THINGS = offer("cake", "boat", "ice cream")


@pytest.mark.parametrize(
    ("text", "clear", "named"),
    [
        ("A boat full of cake", "boat cake", "cake"),
        ("A boat full of cake", "boat", "boat"),
        ("Some ice cream", "ice", None),
        ("It was not a cake", "cake", None),
        ("A pancake", "pancake", None),
    ],
)
def test_only_a_thing_that_is_clearly_said_and_meant_is_picked_up(text, clear, named):
    assert surely_named(Caption(text, True, frozenset(clear.split())), THINGS) == named


def test_a_caption_knows_its_clear_words(ears):
    said = voices.spoken("We had a big birthday cake.").at(HEARING_RATE)
    caption = ears.caption(scene(0.3, said, 0.3), "en", {}).result(60)
    assert surely_named(caption, THINGS) == "cake"
