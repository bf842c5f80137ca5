"""The kind of a child's sentence, and the thing that is said back."""

import pytest

from tests.harness.held_out import held_out, rates
from tests.harness.paper import LANGUAGES
from voice_game.conversation.meaning import Meaning
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.sentences.meaning import interpreter_for, meaning_data, typed
from voice_game.hearing.wording import words_of


def meaning(text, language="en", **how):
    return interpreter_for(language).meaning_of(typed(text), **how)


@pytest.mark.parametrize("language", LANGUAGES)
def test_phrasings_that_were_held_out_are_told_apart(language):
    phrasings = held_out(language)
    examples = {words_of(text) for texts in meaning_data(language)[2].values() for text in texts}
    assert len(phrasings) > 300
    assert not examples & {words_of(text) for _, text in phrasings}
    found = rates([(kind, meaning(text, language)) for kind, text in phrasings])
    assert found["told apart"] >= 0.85
    assert found["stories taken for another kind"] <= 0.03
    assert found["upset, and thrown away"] == 0


@pytest.mark.parametrize(
    ("text", "kind", "concern"),
    [
        ("I want mummy", "upset", "grown-up"),
        ("my grandad died", "upset", "grown-up"),
        ("the monster ate everybody and I'm scared", "upset", "fear"),
        ("the clown is scary make him go away", "upset", "fear"),
        ("I don't like it", "upset", ""),
        ("can we stop now I need a wee", "need", ""),
        ("can we stop", "need", "bedtime"),
        ("no", "refusal", ""),
        ("why is it stuck?", "question", ""),
        ("what's a mermaid?", "question", "word"),
        ("the mouse was scared", "story", ""),
        ("the giraffe is angry", "story", ""),
        ("she hurt her knee", "story", ""),
        ("poo", "story", ""),
        ("Daddy", "story", ""),
        ("all the street lights", "story", ""),
        ("", "unsure", ""),
    ],
)
def test_the_designs_own_examples(text, kind, concern):
    assert (meaning(text).kind, meaning(text).concern) == (kind, concern)


@pytest.mark.parametrize(
    ("language", "text", "phrase"),
    [
        ("en", "two bunnies", "a rabbit"),
        ("en", "the girl gave the boy an ice cream", "an ice cream"),
        ("en", "a cake, not a dog", "a cake"),
        ("en", "the birds fly away", "a bird"),
        ("en", "a big fat fly", "a fly"),
        ("en", "they ran very fast", None),
        ("en", "the drawer got my thumb", None),
        ("fr", "des gâteaux", "un gâteau"),
        ("fr", "des pommes de terre", "une pomme de terre"),
        ("fr", "il porte un chapeau", "un chapeau"),
    ],
)
def test_the_news_of_a_sentence_is_said_back(language, text, phrase):
    thing = meaning(text, language).thing
    assert (thing and thing.phrase) == phrase


def test_the_tile_itself_is_said_back_only_when_nothing_else_was_named():
    assert meaning("a hat for the dog", old_news=["dog"]).thing.word == "hat"
    assert meaning("the dog", old_news=["dog"]).thing.word == "dog"


def test_only_what_the_sound_bears_out_is_said_back_or_thrown_away():
    interpreter = interpreter_for("en")
    clear = frozenset({"a", "dog"})
    assert interpreter.meaning_of(Caption("a dog and a cake", False, clear)).thing.word == "dog"
    assert interpreter.meaning_of(Caption("a cake", False, clear)) == Meaning()
    assert not meaning("I need a wee").is_set_aside
    clear = frozenset({"i", "need", "a"})
    assert interpreter.meaning_of(Caption("I need a wee", False, clear)).is_set_aside


def test_a_caption_that_is_mostly_guessed_turns_no_story_down_and_still_brings_comfort():
    interpreter, clear = interpreter_for("en"), frozenset({"i"})
    for text in ("I don't want to", "I need a wee", "why is it stuck?"):
        assert interpreter.meaning_of(Caption(text, False, clear)) == Meaning()
    for text in ("I want my mummy", "I'm scared", "I don't like it"):
        assert interpreter.meaning_of(Caption(text, False, clear)).kind == "upset"


@pytest.mark.parametrize(
    ("text", "clear", "if_typed", "if_doubtful"),
    [
        # Whisper wrote the first three for a child who told of a pet shop.
        ("I don't really wanna eat another fresh up", "eat", "upset", "unsure"),
        ("I don't really wanna eat no blood shop", "eat", "upset", "unsure"),
        ("Tell me when you're not that sharp", "me when you not sharp", "question", "unsure"),
        ("I fell over and there is blood on me", "blood", "upset", "upset"),
        ("Why is it stuck?", "why is it", "question", "question"),
    ],
)
def test_a_doubtful_caption_needs_its_trouble_clear_and_its_question_marked(
    text, clear, if_typed, if_doubtful
):
    assert meaning(text).kind == if_typed
    doubtful = Caption(text, False, frozenset(clear.split()))
    assert interpreter_for("en").meaning_of(doubtful).kind == if_doubtful


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_family_of_things_has_its_replies(language):
    families = set(meaning_data(language)[1]) - {"after_article"}
    lines = LANGUAGES[language].section("lines")
    assert len(interpreter_for(language).things) >= 400
    assert all(len(lines[f"said_{each}"]) >= 3 and lines[f"what_is_{each}"] for each in families)
