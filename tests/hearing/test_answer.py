from concurrent.futures import Future
from dataclasses import replace

import numpy as np
import pytest

from tests.harness import voices
from tests.harness.speech import (
    RECORDINGS,
    load,
    needs_recordings,
    offer,
    play_to,
    say,
    scene,
    seconds,
    still_wrong,
    television,
    vacuum_cleaner,
)
from voice_game.audio.samples import HEARING_RATE
from voice_game.conversation.vocabulary import Verdict
from voice_game.hearing.clips import hear_clip, until_done
from voice_game.hearing.listener import AnswerListener

ANIMALS = offer("rabbit", "bear", "fox", "mouse")
THINGS = (
    "castle dragon moon star boat train forest wolf princess pirate island rocket cloud rainbow "
    "garden apple cake balloon drum elephant giraffe monkey penguin robot snowman spider tiger "
    "umbrella whale wizard window zebra bicycle candle dinosaur feather guitar hammer jungle "
    "kitten ladder mountain pumpkin river butterfly"
)


def listen(ears, *parts, vocabulary=ANIMALS, **settings):
    """The verdict, and the seconds from the end of the sound to it."""
    listener = AnswerListener(ears, vocabulary, await_worker=until_done, **settings)
    verdict, at = play_to(listener, scene(0.5, *parts, 9))
    return verdict, at and at - 0.5 - seconds(scene(*parts))


def sure(answer):
    return Verdict(answer, "sure")


@pytest.mark.parametrize("word", ANIMALS.options)
def test_a_clear_word_needs_only_a_short_silence(ears, word):
    verdict, after = listen(ears, say(word))
    assert verdict == sure(word)
    assert 0 < after < 0.36


@pytest.mark.parametrize(("pause", "patient"), [(0.4, False), (1.5, False), (3.5, True)])
def test_a_slow_speaker_is_not_cut_off(ears, pause, patient):
    parts = say("I want"), pause, say("the"), pause, say("rabbit")
    assert listen(ears, *parts, patient=patient)[0] == sure("rabbit")


@pytest.mark.parametrize(
    ("text", "answer"),
    [("stop", "stop"), ("what do I need", "need")],
)
def test_commands(ears, text, answer):
    assert listen(ears, say(text))[0] == sure(answer)


@pytest.mark.parametrize(
    "text", ["banana", "where is my drink", "the dog said stop", "the rabbit or the fox"]
)
def test_other_talk_is_never_taken_for_an_answer(ears, text):
    assert listen(ears, say(text))[0].certainty != "sure"


@pytest.mark.parametrize("text", ["not the rabbit", "I don't want the fox"])
def test_a_refusal_is_no_answer(ears, text):
    """In the natural voice, since Whisper does not catch espeak's "not"."""
    assert listen(ears, voices.spoken(text).at(HEARING_RATE))[0] == Verdict()


def test_talk_that_matches_nothing_gives_an_empty_verdict(ears):
    assert listen(ears, say("it is raining today"))[0] == Verdict()


@pytest.mark.parametrize(
    ("parts", "answer"),
    [
        (["the castle story"], "castle"),
        (["another one"], "other"),
        (["something else"], "other"),
        (["last night's"], "last"),
        (["yellow"], "yellow"),
        (["yellow flower"], "flower"),
        (["yellow", 0.5, "flower"], "flower"),
    ],
)
def test_synonyms_and_longer_phrases(ears, parts, answer):
    options = {
        "castle": ("the castle story", "castle"),
        "other": ("another one", "something else"),
        "last": ("last night's",),
        "yellow": ("yellow",),
        "flower": ("yellow flower",),
    }
    sounds = [say(part) if isinstance(part, str) else part for part in parts]
    assert listen(ears, *sounds, vocabulary=replace(ANIMALS, options=options))[0] == sure(answer)


def test_one_of_forty_five(ears):
    """Whisper makes "die the sword" of espeak's "dinosaur": it may be missed, but not mistaken."""
    words = ["dinosaur", "umbrella", "butterfly"]
    heard = [listen(ears, say(word), vocabulary=offer(*THINGS.split()))[0].answer for word in words]
    assert heard in (words, [None, *words[1:]])


def test_french_with_articles(ears):
    vocabulary = offer("lapin", "papillon", "grenouille", "souris", language="fr")
    assert hear_clip(ears, vocabulary, scene(0.3, say("un papillon", "fr"))) == sure("papillon")


def test_no_hints_are_needed(ears):
    assert listen(ears, say("rabbit"), vocabulary=replace(ANIMALS, hints={}))[0] == sure("rabbit")


@needs_recordings
@pytest.mark.full
def test_a_giggle_is_no_command(ears):
    laughs = sorted(RECORDINGS.glob("sounds-household/laughing*"))
    assert [hear_clip(ears, offer(), load(file)) for file in laughs] == [Verdict()] * 3


def test_any_voice_ends_soon_and_still_hears_commands(ears):
    verdict, after = listen(ears, say("miaow"), any_voice=True)
    assert verdict == Verdict()
    assert after < 0.6
    assert listen(ears, say("stop"), any_voice=True)[0] == sure("stop")


@pytest.mark.parametrize(
    ("text", "answer", "pitch"),
    [
        pytest.param("say it again", "again", 75, marks=still_wrong("The command is missed.")),
        ("say it again", "again", 90),
        ("I don't know", "help", 75),
        ("I don't know", "help", 90),
    ],
)
def test_a_longer_command_is_not_taken_for_any_voice(ears, text, answer, pitch):
    assert listen(ears, say(text, pitch=pitch), any_voice=True)[0] == sure(answer)


def test_a_clap_or_a_hum_counts_only_as_any_sound(ears):
    clap = np.random.default_rng(0).normal(0, 0.3, 1600) * np.exp(-np.arange(1600) / 200)
    hum = 0.05 * np.sin(np.arange(48_000) * 0.07)
    assert listen(ears, clap, any_voice=True) == (None, None)
    assert listen(ears, clap, any_sound=True) == (Verdict(), pytest.approx(0.1, abs=0.15))
    verdict, after = listen(ears, hum, any_sound=True)
    assert verdict == Verdict()
    assert after < 0
    assert listen(ears, 1, any_sound=True) == (None, None)


@pytest.mark.parametrize(
    "settings",
    [{}, *(pytest.param({key: True}, marks=pytest.mark.full) for key in ("patient", "any_voice"))],
)
def test_a_television_cannot_hold_a_question_open_or_answer_it(ears, settings):
    listener = AnswerListener(ears, offer("rain", "snow"), await_worker=until_done, **settings)
    verdict, at = play_to(listener, television(20))
    assert verdict.certainty != "sure"
    assert at < 9
    assert listener.voiced_seconds > 6


def test_an_answer_is_heard_over_a_vacuum_cleaner(ears):
    room = scene(2, say("I want the rabbit"), 5)
    assert hear_clip(ears, ANIMALS, room + 0.1 * vacuum_cleaner(seconds(room))) == sure("rabbit")


def test_a_recogniser_that_never_answers_neither_blocks_nor_traps(ears, monkeypatch):
    scoring = Future()
    monkeypatch.setattr(ears, "gather", lambda *_, **__: scoring)
    verdict, _ = play_to(AnswerListener(ears, ANIMALS), scene(0.5, say("bear"), 30))
    assert verdict == Verdict()
    assert scoring.cancelled()
