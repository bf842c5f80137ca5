from dataclasses import replace

import pytest

from tests.harness.speech import offer, wording
from voice_game.hearing.wording import answers_in, begins_longer_word, sounds_unfinished, words_of

ENGLISH = offer("bear", "fox", "blue", "blue bird", "last night's")
FRENCH = offer("un", "deux", "ours", language="fr")


@pytest.mark.parametrize(
    ("vocabulary", "text", "answers"),
    [
        (ENGLISH, "I want the Bear!", ["bear"]),
        (ENGLISH, "a beard", []),
        (ENGLISH, "not the bear, the fox", ["fox"]),
        (ENGLISH, "the blue bird", ["blue bird"]),
        (ENGLISH, "last night’s", ["last night's"]),
        (ENGLISH, "oh stop please", ["stop"]),
        (ENGLISH, "the dog said stop", []),
        (replace(ENGLISH, hints={}), "stop", ["stop"]),
        (FRENCH, "je veux l'ours", ["ours"]),
        (FRENCH, "un chat", []),
        (FRENCH, "j'en veux un", ["un"]),
        (FRENCH, "re\u0301pe\u0300te", ["again"]),
    ],
)
def test_answers_in_a_transcript(vocabulary, text, answers):
    assert answers_in(words_of(text), vocabulary) == answers


def test_an_offered_word_outranks_the_command_that_sounds_the_same():
    vocabulary = replace(ENGLISH, options={"replay": ("again",)})
    assert answers_in(("again",), vocabulary) == ["replay"]


@pytest.mark.parametrize(
    ("text", "unfinished"),
    [("I want", True), ("I want the", True), ("um", True), ("blue", True), ("the bear", False)],
)
def test_an_opening_is_unfinished(text, unfinished):
    assert sounds_unfinished(words_of(text), ENGLISH) == unfinished


@pytest.mark.parametrize(
    ("text", "begins"), [("un château", True), ("des chats", False), ("le chat du château", False)]
)
def test_the_start_of_a_longer_word_is_no_answer(text, begins):
    assert begins_longer_word(("chat",), words_of(text)) == begins


def test_both_languages_have_the_same_lists():
    english, french = wording("en"), wording("fr")
    assert set(english["commands"]) == {"again", "help", "need", "wait", "oops", "stop"}
    for table in ("commands", "hearing"):
        assert english[table].keys() == french[table].keys()
        for texts in [*english[table].values(), *french[table].values()]:
            assert isinstance(texts, list)
            assert all(words_of(text) for text in texts)
