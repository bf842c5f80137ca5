"""What a child says that is no story stays out of it, and is not lost."""

import zipfile

import pytest

from tests.harness import voices
from tests.harness.simulating import Simulation, listening
from tests.stories.making import chirp, contents, sentence
from voice_game.cli.main import main
from voice_game.stories.set_aside import SetAside
from voice_game.stories.shelf import Shelf

FEAR = "the monster ate everybody and I'm scared"


@pytest.fixture
def evening(home):
    """The first child types a need, a question and a fear, and then tells their tile."""
    evening = Simulation()
    lines = ["I need a wee", "why is it stuck?", FEAR, "a purple cake"]
    evening.answer = lambda asked: evening.press(
        "line", lines.pop(0) if asked["topic"] == "sentence" else ""
    )
    evening.stop_at(listening("sentence", player="bear"))
    evening.run()
    return evening


def test_only_the_story_is_kept_and_the_fear_waits_for_an_adult(evening, home, capsys):
    assert evening.kept()[0].typed_answer == "a purple cake"
    assert "A cake!" in evening.said
    assert len(evening.events("kept")) == 1
    notice, end = evening.seen[-2:]
    assert ("set aside" in notice["text"], end["event"]) == (True, "end")
    everything = b"".join(contents(home).values())
    assert (b"a wee" in everything, b"stuck?" in everything) == (False, False)
    assert b"scared" not in b"".join(contents(home / "stories").values())
    capsys.readouterr()
    assert main(["stories"]) == 0
    assert FEAR in capsys.readouterr().out


def test_it_is_in_the_backup_and_no_other_export_and_goes_with_its_story(evening, home, tmp_path):
    def holds_it(which):
        out = tmp_path / f"{which}.zip"
        assert main(["export", which, "--out", str(out)]) == 0
        with zipfile.ZipFile(out) as packed:
            return any(b"scared" in packed.read(name) for name in packed.namelist())

    assert (holds_it("last"), holds_it("week"), holds_it("all")) == (False, False, True)
    assert main(["delete", "last", "--yes"]) == 0
    assert b"scared" not in b"".join(contents(home).values())
    assert main(["import", str(tmp_path / "all.zip")]) == 0
    assert (len(SetAside(home).entries()), len(Shelf(home / "stories").stories())) == (1, 1)


@pytest.mark.parametrize("action", ["put-back", "delete"])
def test_an_adult_puts_it_back_or_deletes_it(evening, home, action):
    assert main(["set-aside", action, "last", "--yes"]) == 0
    assert SetAside(home).entries() == []
    added = f" {FEAR}" if action == "put-back" else ""
    assert evening.kept()[0].typed_answer == f"a purple cake{added}"


@pytest.mark.parametrize(
    ("since", "seconds"), [(None, 1), ({"text": "The narrator told it."}, 1), ({}, 3.3)]
)
def test_a_recording_that_is_put_back_replaces_no_childs(home, since, seconds):
    shelf, aside = Shelf(home / "stories"), SetAside(home)
    story = shelf.blank(shelf.begin("The castle", "en"))
    aside.keep(story, sentence(text="Who lived there?"), chirp(1, 1), "I was scared")
    if since is not None:
        shelf.keep(story.id, sentence(**since), None if since else chirp(2, 2))
    (told,) = aside.put_back("last", shelf).sentences
    assert shelf.voice(story.id, told).seconds == pytest.approx(seconds)


def test_a_spoken_fear_is_set_aside_and_comforted(home):
    evening = Simulation(real=["captions"])
    evening.on(listening("sentence"), lambda _: evening.say("I'm scared, I want my mummy"))
    evening.stop_at(listening("wait"))
    evening.run()
    (entry,) = SetAside(home).entries()
    said = voices.spoken("I'm scared, I want my mummy")
    assert voices.find(said, SetAside(home).voice(entry))[1] > 0.9
    assert Shelf(home / "stories").stories() == []
    assert "grown-up" in evening.said


def test_hear_gives_the_kind_and_the_thing_of_typed_answers(tmp_path, capsys):
    answers = {"a": "I want mummy", "b": "two bunnies", "c": "stop", "d": "what's a mermaid?"}
    for name, text in answers.items():
        (tmp_path / f"{name}.txt").write_text(f"{text}\r\n", encoding="utf-16")
    assert main(["hear", "--meaning", *(str(tmp_path / f"{name}.txt") for name in answers)]) == 0
    found = [line.split("\t")[1:] for line in capsys.readouterr().out.splitlines()]
    assert found == [["upset", "-"], ["story", "rabbit"], ["need", "-"], ["question", "-"]]
