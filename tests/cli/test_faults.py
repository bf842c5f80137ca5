"""Faults done to the real program. With no microphone it is quick, and sentences are typed."""

import os
import random
import shutil
import subprocess
import time
from contextlib import nullcontext
from datetime import datetime

import pytest
from filelock import FileLock

from tests.harness.running import (
    NO_DEVICE,
    PROGRAM,
    TYPED_SENTENCE,
    listed_stories,
    read_trace,
    run,
    typed_game,
)
from tests.stories.making import tell
from voice_game.family.settings import change_setting
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence

termios = pytest.importorskip("termios")
resource = pytest.importorskip("resource")
pytestmark = pytest.mark.usefixtures("whisper_models")

STORY = ("play", "tell", "--players", "2")


@pytest.mark.parametrize("kills", [5, pytest.param(200, marks=pytest.mark.full)])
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
            game.stdin.write(b"yes\n" * 60)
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
    result = typed_game(
        *STORY,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert result.returncode == 1
    assert "tonight's story is lost" in result.stderr.splitlines()[-1]
    assert "I couldn't save that" in result.stdout
    assert result.stdout.count(TYPED_SENTENCE) - 4 == len(result.tiles) >= 4  # Two echoes, twice.
    assert str(home) in result.stderr


@pytest.mark.parametrize("fault", [pytest.param("locked", marks=pytest.mark.full), "unwritable"])
def test_a_story_that_the_shelf_refuses_is_saved_beside_it(home, fault):
    (home / "stories").mkdir(parents=True)
    with FileLock(home / "stories" / ".lock") if fault == "locked" else nullcontext():
        if fault == "unwritable":
            (home / "stories" / ".lock").mkdir()
        result = typed_game(*STORY)
    (rescued,) = home.glob("voice-game-rescued-*")
    assert result.returncode == 0
    assert f'voice-game import "{rescued}"' in result.stderr.splitlines()[-1]
    shutil.rmtree(home / "stories")
    assert run("import", rescued).returncode == 0
    (story,) = listed_stories()
    assert (story["complete"], story["sentences"]) == (True, len(result.tiles))


@pytest.mark.full
def test_a_second_game_is_refused_while_the_first_runs_and_not_once_it_is_killed():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, *STORY], env=os.environ | NO_DEVICE, **pipes) as first:
        first.stdout.readline()
        second = typed_game(*STORY)
        first.kill()
    assert second.returncode == 1
    assert second.stderr.startswith("Another game is already running")
    assert typed_game(*STORY).returncode == 0


@pytest.mark.full
def test_a_blocked_terminal_stalls_nothing():
    keys, terminal = os.openpty()
    termios.tcflow(terminal, termios.TCOOFF)
    result = typed_game(*STORY, check=True, stdout=terminal, stderr=terminal)
    assert result.trace[-1]["reason"] == "finished"
    os.close(keys)
    os.close(terminal)


@pytest.mark.parametrize(("typed", "kept"), [(3_000, 3_000), (50_000, 4_000)])
def test_a_long_line_is_one_sentence(home, typed, kept):
    result = typed_game(*STORY, answers={"sentence": ["é" * typed]})
    first, second, *_ = Shelf(home / "stories").get("last").sentences
    assert (first.text.count("é"), second.text.count("é")) == (kept, 0)
    assert second.text.endswith(TYPED_SENTENCE)
    assert ("was cut" in result.stderr) == (kept < typed)


@pytest.mark.parametrize("arguments", ["--real-box play tell", "--real-box stories"])
def test_a_flag_that_does_not_apply_is_not_ignored_in_silence(arguments):
    result = run(*arguments.split())
    assert result.returncode == 0
    assert "--real-box does not apply" in result.stderr


def test_the_log_names_a_fault_and_no_child(home):
    run("settings", "animal", "bear", "--child", "Zoé")
    (home / "memory.json").write_text('{"version": 1, "players": [{"animal": "a", "size": "Zoé"}]}')
    (home / "stories").write_text("")
    typed_game(*STORY)
    log = (home / "log" / "voice-game.log").read_text()
    assert "Memory is damaged: ValidationError at progress.py" in log
    assert "The shelf refused a sentence" in log
    assert not [word for word in ("Zoé", "tiger") if word in log]


def test_after_the_clock_is_set_back_tonights_story_is_still_the_last(home):
    shelf = Shelf(home / "stories", now=lambda: datetime(2099, 1, 1))
    shelf.keep(
        shelf.begin("From 2099", "en"), Sentence(0, "moon", "the moon", "bear", "Bear", "Hm.")
    )
    told = len(typed_game(*STORY).tiles)
    assert [story["sentences"] for story in listed_stories()] == [told, 1]


def test_a_damaged_story_leaves_the_rest_of_the_shelf(home, tmp_path):
    change_setting(home, "voice", "system")
    for _ in range(2):
        tell(Shelf(home / "stories"))
    newest, older = listed_stories()
    (home / "stories" / newest["id"] / "story.json").write_bytes(b"\0" * 99)
    result = run("stories")
    assert older["id"] in result.stdout
    assert newest["id"] in result.stderr
    assert run("export", older["id"], "--out", tmp_path / "story.wav").returncode == 0
