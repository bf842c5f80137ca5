"""A child teaches their own way of saying words, and is then understood."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.harness import voices
from tests.harness.quick_engines import shared_whisper
from tests.harness.running import run
from tests.harness.simulating import Simulation, listening
from voice_game.audio.files import write_sound
from voice_game.audio.samples import HEARING_RATE, Clip
from voice_game.conversation.profile import Profile
from voice_game.family.children import remove_child
from voice_game.family.own_words import OwnWords
from voice_game.family.settings import change_setting
from voice_game.hearing.scorers.own_words import similarity

SAMPLE = Path(__file__).parents[1] / "family" / "samples" / "own-words-v1"
ZOE = Profile("Zoé")
HER_WORDS = {"rabbit": "lollipop", "bear": "shimmy", "stop": "banana"}


def faster(text):
    clip = voices.spoken(text)
    return Clip(clip.samples, round(clip.rate * 1.04))


def example(clip):
    return shared_whisper().example(np.pad(clip.at(HEARING_RATE), (4800, 1600)))


def teach(home):
    """She says three words her own way, "fox" as anyone does, and nothing for the rest."""
    OwnWords(home).agree(ZOE.name)
    lesson, words = Simulation(children=(ZOE,)), {**HER_WORDS, "fox": "fox", "yes": "yes"}
    lesson.answer = lambda asked: asked["default"] in words and lesson.say(words[asked["default"]])
    assert lesson.run("", teacher=ZOE) == "taught"
    return lesson


def her_animal(said, child=ZOE):
    evening = Simulation(children=(child,))
    evening.on(listening("animal"), lambda _: evening.say(said))
    evening.stop_at({"event": "heard"})
    evening.run(players=1)
    return evening.events("heard")[0]["answer"]


@pytest.mark.full
def test_a_lesson_keeps_only_what_was_not_understood_and_only_for_that_child(home):
    assert her_animal(faster("shimmy")) is None
    assert teach(home).room.now() < 120
    assert set(OwnWords(home).examples("zoé", "en")) == set(HER_WORDS)
    assert [her_animal(faster(said)) for said in ("shimmy", "banana", "fox", "window")] == [
        "bear", "stop", "fox", None,
    ]  # fmt: skip
    assert her_animal(faster("shimmy"), Profile("Tom")) is None
    assert not [path for path in home.rglob("*") if path.suffix in (".flac", ".wav")]


@pytest.mark.parametrize(
    ("agreed", "reply", "learnt"), [(True, "yes", ["fox"]), (True, "no", []), (False, "yes", [])]
)
def test_an_answer_confirmed_in_play_is_learnt_if_a_parent_agreed(home, agreed, reply, learnt):
    if agreed:
        OwnWords(home).agree(ZOE.name)
    evening = Simulation(children=(ZOE,))

    def mumble(_):
        evening.say("shimmy")
        evening.recogniser.will_hear("fox", "likely")

    evening.on(listening("animal"), mumble)
    evening.on(listening("confirm"), lambda _: evening.press("line", reply))
    evening.stop_at(lambda event: event["event"] == "listen" and evening.events("heard")[1:])
    evening.run(players=1)
    examples = OwnWords(home).examples(ZOE.name, "en")
    assert list(examples) == learnt
    assert all(similarity(each[0], example(faster("shimmy"))) > 0.6 for each in examples.values())


def test_a_word_keeps_its_first_and_latest_examples(home):
    words = OwnWords(home)
    words.agree("Zoé")
    for number in range(9):
        words.add("Zoé", "en", "fox", bytes([number]))
    assert b"".join(words.examples("Zoé", "en")["fox"]) == bytes([0, 1, 6, 7, 8])


def test_the_sample_of_version_1_is_still_understood(home):
    shutil.copytree(SAMPLE, home / "own-words")
    assert her_animal(faster("shimmy")) == "bear"


@pytest.mark.parametrize("content", [b"{", b'{"version": 2, "languages": {}}'])
def test_a_damaged_or_newer_file_is_named_and_left_alone(home, content):
    words = OwnWords(home)
    words.agree("Zoé")
    (path,) = (home / "own-words").iterdir()
    path.write_bytes(content)
    words.add("Zoé", "en", "fox", b"x")
    assert (words.examples("Zoé", "en"), path.read_bytes()) == ({}, content)
    assert "Zoé's own words are damaged" in words.notices[0]


def test_nothing_is_kept_without_consent_or_after_erasing(home):
    words = OwnWords(home)
    for name in ("Zoé", "Tom", "Ana"):
        change_setting(home, "animal", "", name)
    refused = run("own-words", "--child", "zoé")
    assert (refused.returncode, words.has("Zoé")) == (1, False)
    assert "Nothing was learnt" in refused.stderr
    for name in ("Zoé", "Tom", "Ana"):
        words.agree(name)
    remove_child(home, "tom")
    assert (words.has("Tom"), words.has("Zoé")) == (False, True)
    assert run("own-words", "--erase").returncode == 0
    words.add("Ana", "en", "fox", b"x")
    assert not (home / "own-words").exists()


@pytest.mark.full
def test_hear_takes_examples_from_a_folder(tmp_path, whisper_models):
    for word, said in HER_WORDS.items():
        (tmp_path / word.title()).mkdir()
        write_sound(tmp_path / word.title() / "1.wav", voices.spoken(said))
        (tmp_path / word.title() / ".DS_Store").write_bytes(b"x")
    files = [tmp_path / f"{said}.wav" for said in ("lollipop", "shimmy", "window")]
    for file in files:
        write_sound(file, faster(file.stem))
    result = run("hear", "--choices", "rabbit,bear,fox", "--examples", tmp_path, *files)
    assert [line.split("\t")[1] for line in result.stdout.splitlines()] == ["rabbit", "bear", "-"]
