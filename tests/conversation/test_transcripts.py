import pytest

from tests.harness.paper import play, scripted, silent
from tests.harness.transcribing import assert_transcript
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import ANY_SOUND, Answer, Told


def two_children():
    return scripted(
        animal=["bear", Answer(ANY_SOUND, likely="fox")],
        anyone=["yes"],
        level=["easy", "shapes"],
        draw=[ANY_SOUND, "circle", ANY_SOUND, ANY_SOUND, ANY_SOUND, ANY_SOUND, "need"],
        swap=["yes", "yes"],
        sentence=[Told("kept"), Told("brief"), Told("silence"), Told("kept")],
    )


EVENINGS = {
    "two-children": lambda: play(two_children(), seed=5),
    "two-children-fr": lambda: play(two_children(), seed=5, language="fr"),
    "one-child-alone": lambda: play(seed=4),
    "nobody-answers": lambda: play(silent),
    "one-switch": lambda: play(game="tell", players=1, usual=Profile(answering="one-switch")),
}


@pytest.mark.parametrize("name", EVENINGS)
def test_the_evening_goes_as_written(name):
    assert_transcript(name, EVENINGS[name]().text)
