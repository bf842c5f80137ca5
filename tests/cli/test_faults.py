"""Faults done to the real program. With no microphone it is quick, and sentences are typed."""

import os
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from tests.running import NO_DEVICE, PROGRAM, listed_stories, read_trace, run
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.usefixtures("whisper_models")

STORY = ("play", "tell", "--players", "2")
TYPED = "\n\n" + "Once there was a tiger.\n" * 6 + "\n" * 9


@pytest.mark.parametrize("kills", [10, pytest.param(200, marks=pytest.mark.full)])
def test_kill_9_while_saving_loses_no_kept_sentence(home, tmp_path, kills):
    dice, cut_short = random.Random(1), 0
    for attempt in range(kills):
        trace = tmp_path / f"trace-{attempt}"
        trace.touch()
        command = [*PROGRAM, *STORY, "--trace", trace]
        env = os.environ | NO_DEVICE
        with subprocess.Popen(
            command, env=env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        ) as game:
            game.stdin.write(b"yes\n" * 20)
            game.stdin.close()
            while '"sentence"' not in trace.read_text() and game.poll() is None:
                time.sleep(0.001)
            time.sleep(dice.uniform(0, 0.1))
            game.kill()
        events = read_trace(trace)
        cut_short += events[-1]["event"] != "end"
        shelf = Shelf(home / "stories")
        for kept in (event for event in events if event["event"] == "kept"):
            assert shelf.get(kept["story"]).sentence(kept["index"]).text
        assert not shelf.notices
    assert cut_short > kills / 2


def test_on_a_full_disk_the_story_is_still_read_and_the_adult_told(home):
    result = subprocess.run(
        [*PROGRAM, *STORY],
        input=TYPED,
        env=os.environ | NO_DEVICE,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert result.returncode == 0
    assert "I couldn't save that" in result.stdout
    assert result.stdout.count("Once there was a tiger.") == 6
    assert str(home) in result.stderr


def test_two_copies_at_once_keep_both_stories():
    with ThreadPoolExecutor(2) as both:
        typed = "\n\n" + "Once there was a tiger.\n" * 6 + "\n" * 30
        assert [r.returncode for r in both.map(lambda _: run(*STORY, typed=typed), "ab")] == [0, 0]
    assert {(story["complete"], story["sentences"]) for story in listed_stories()} == {(True, 6)}


def test_after_the_clock_is_set_back_tonights_story_is_still_the_last(home):
    shelf = Shelf(home / "stories", now=lambda: datetime(2099, 1, 1))
    shelf.keep(
        shelf.begin("From 2099", "en"), Sentence(0, "moon", "the moon", "bear", "Bear", "Hm.")
    )
    run(*STORY, typed=TYPED)
    assert [story["sentences"] for story in listed_stories()] == [6, 1]


def test_a_damaged_story_leaves_the_rest_of_the_shelf(home, tmp_path):
    run(*STORY, typed=TYPED)
    run(*STORY, typed=TYPED)
    newest, older = listed_stories()
    (home / "stories" / newest["id"] / "story.json").write_bytes(b"\0" * 99)
    result = run("stories")
    assert older["id"] in result.stdout
    assert newest["id"] in result.stderr
    assert run("export", older["id"], "--out", tmp_path / "story.wav").returncode == 0
