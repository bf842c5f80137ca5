"""The narrator's reply to each kind of thing that a child says at story time."""

import pytest

from tests.harness.paper import scripted
from tests.storytelling.test_telling import LONG, WORD, level_asked, sentences, tell
from voice_game.conversation.meaning import Meaning, Thing
from voice_game.conversation.steps import Narrate, Say, Told

CAKE, MERMAID = Thing("a cake", "cake", "sweet-food"), Thing("a mermaid", "mermaid", "make-believe")


def other(kind, **more):
    return Told("other", meaning=Meaning(kind, **more))


def reply_to(played):
    """The keys of the lines after the first answer."""
    after = played.steps[played.steps.index(sentences(played)[0]) :]
    return [step.key for step in after if isinstance(step, Say)][2:]


def test_what_was_not_understood_is_thanked_and_never_praised():
    played = tell()
    assert played.keys.count("thanks") == len(sentences(played)) == 6
    assert not [key for key in played.keys if key.startswith(("warm", "said_", "picked_up"))]


@pytest.mark.parametrize("outcome", ["kept", "brief"])
def test_a_thing_is_said_back_at_once_and_comes_again_in_the_good_night(outcome):
    told = Told(outcome, meaning=Meaning("story", thing=CAKE))
    played = tell(scripted(sentence=[told], more=[Told("silence")]))
    assert reply_to(played)[:2] == ["picked_up", "said_sweet-food"]
    assert played.said[played.at_line["picked_up"]] == "A cake!"
    assert played.keys.count("thanks") == 5
    assert "a cake" in played.said[played.at_line["picked_up_tonight"]]


def test_a_thing_in_a_sad_sentence_gets_no_joke_and_is_not_brought_up_again():
    played = tell(scripted(sentence=[Told("kept", meaning=Meaning("story", True, CAKE, "", True))]))
    assert reply_to(played)[:2] == ["picked_up", "sombre"]
    assert "picked_up_tonight" not in played.keys


@pytest.mark.parametrize(
    ("told", "answers", "reply"),
    [
        (other("upset", concern="fear"), {}, ["upset_fear", "upset_choose", "upset_another_way"]),
        (other("upset"), {"comfort": ["rest"]}, ["upset_heard", "upset_choose", "upset"]),
        (other("upset", concern="grown-up"), {}, ["upset_heard", "upset", "wait_how_word"]),
        (other("need"), {}, ["need_wait", "wait_how_word", "wait_over"]),
        (other("need", concern="bedtime"), {}, ["need_bedtime", "stop_confirm", "stop_cancelled"]),
        (other("question"), {}, ["what_do_you_think", "tell_call"]),
        (other("question", thing=MERMAID), {}, ["what_is_make-believe", "tell_call"]),
        (other("refusal"), {}, ["tell_opening"]),
        (Told("command", "need"), {}, ["need_an_idea", "tell_call"]),
    ],
)
def test_each_kind_is_answered_and_the_child_can_still_tell_the_tile(told, answers, reply):
    played = tell(scripted(sentence=[told], **answers))
    assert reply_to(played)[: len(reply)] == reply
    assert [step.slot.index for step in sentences(played)[:3]] == [0, 0, 1]
    assert not played.of(Narrate)


def test_a_tired_child_can_end_the_evening():
    played = tell(scripted(sentence=[other("need", concern="bedtime")], stop=["goodnight"]))
    assert played.reason == "stopped"


def test_a_child_who_is_upset_twice_is_sent_a_grown_up_and_not_asked_again():
    played = tell(scripted(sentence=[other("upset")] * 2))
    assert [step.slot.index for step in played.of(Narrate)] == [0]
    assert (len(played.asked("comfort")), len(played.asked("wait"))) == (1, 1)


def test_endless_questions_lead_to_an_opening():
    played = tell(scripted(sentence=[other("question")] * 3))
    assert list(map(level_asked, sentences(played)[:4])) == ["question"] * 3 + ["finish"]


@pytest.mark.parametrize("topic", ["more", "title"])
def test_a_child_is_comforted_at_any_question_of_the_story(topic):
    played = tell(scripted(sentence=[WORD, LONG], **{topic: [other("upset", concern="fear")]}))
    following = played.keys[played.keys.index("upset_fear") :]
    assert following[1] == "upset_choose"
    assert following[2] not in ("thanks", "title_thanks")
