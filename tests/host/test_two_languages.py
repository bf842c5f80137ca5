"""A child with a language of their own, in a French family's game."""

import pytest

from tests.harness import paper, voices
from tests.harness.simulating import Simulation, listening
from voice_game.cli.main import main
from voice_game.conversation import steps
from voice_game.conversation.profile import Profile
from voice_game.languages.wording import Words
from voice_game.stories.readback import positions, script
from voice_game.stories.shelf import Shelf

CHILDREN = (Profile("Maya", "rabbit", language="en"), Profile("Léo", "bear"))


def says(played):
    prompts = (line for ask in played.of((steps.Ask, steps.Record)) for line in ask.prompt)
    return [line for line in (*played.steps, *prompts) if isinstance(line, steps.Say)]


@pytest.mark.parametrize("game", ["dodo", "malin"])
def test_each_child_is_asked_in_their_language_and_everyone_in_the_familys(game):
    played = paper.play(game=game, language="fr", children=CHILDREN)
    assert played.reason == "finished"
    for ask in played.of(steps.Ask):
        wanted = "en" if ask.player and ask.player.profile.name == "Maya" else ""
        assert {line.language for line in ask.prompt if isinstance(line, steps.Say)} <= {wanted}
    shared = ("hello", "everybody_", "story_", "goodnight", "close_your_eyes")
    assert {line.language for line in says(played) if line.key.startswith(shared)} == {""}


def test_a_reply_is_in_the_language_of_whoever_spoke_and_the_plot_in_the_familys():
    played = paper.play(game="tell", language="fr", children=CHILDREN)
    assert [line.language for line in says(played) if line.key == "thanks"] == ["en", ""] * 3
    kept = [line for step in played.of(steps.KeepNarration) for line in step.lines]
    narration = {line.key for line in kept if isinstance(line, steps.Say)}
    assert {line.language for line in says(played) if line.key in narration} == {""}


def test_a_family_with_one_language_loads_no_other():
    evening = Simulation()
    evening.household.in_language = None  # It would fail if it were called.
    evening.stop_at(listening("sentence"))
    assert evening.run() == "interrupted"


def test_one_story_is_told_understood_and_read_back_in_both(home):
    assert main(["settings", "language", "en", "--child", "Maya"]) == 0
    assert main(["settings", "animal", "bear", "--child", "Léo"]) == 0
    evening = Simulation("fr")
    typed = {"rabbit": "a big cake", "bear": "un gros dragon"}
    evening.answer = lambda asked: evening.press(
        "line", typed[asked["player"]] if asked["topic"] == "sentence" else ""
    )
    evening.on(listening("world"), lambda _: evening.press("line", "the farm"))
    assert evening.run() == "finished"
    assert "A cake!" in evening.said
    assert "Un dragon" in evening.said
    shelf = Shelf(home / "stories")
    story = shelf.get("last")
    assert (story.language, story.world) == ("fr", "farm")
    assert [each.language for each in story.sentences] == ["en", ""] * 3
    parts = [part for at in positions(story) for part in script(shelf, story, at, narrated=False)]
    spoken = {part.text: part.language for part in parts if isinstance(part, Words)}
    assert (spoken["a big cake"], spoken["un gros dragon"]) == ("en", "fr")
    assert next(iter(spoken.values())) == "fr"


@pytest.mark.parametrize(("words", "language"), [("the farm", "en"), ("la ferme", "fr")])
def test_a_spoken_answer_to_everyone_is_understood_in_either(words, language):
    evening = Simulation("fr", children=CHILDREN)
    evening.on(listening("world"), lambda _: evening.say(voices.spoken(words, language)))
    evening.stop_at(listening("sentence"))
    evening.run()
    assert evening.events("heard")[0]["answer"] == "ferme"
