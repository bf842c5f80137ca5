import os
import sys
import time

import pytest

from voice_game.launcher import command_run
from voice_game.launcher.command_run import CommandRun


def started(code, activity="play"):
    return CommandRun([sys.executable, "-c", f"import os, sys, time\n{code}"], activity, "origin")


def ended(run):
    assert run.ended.wait(60)
    return run.state


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("sys.exit('Zoé’s settings are damaged.')", "Zoé’s settings are damaged."),
        ("os._exit(139)", "It ended unexpectedly, with status 139."),
    ],
)
def test_a_fault_must_be_seen_even_if_nothing_was_said(code, line):
    run = started(code)
    assert (ended(run)["lines"], run.must_be_seen) == ([line], True)


def test_a_game_that_is_not_there_is_named():
    run = CommandRun(["/no/such/python"], "play", "")
    assert (run.must_be_seen, "/no/such/python" in ended(run)["lines"][0]) == (True, True)


def test_a_notice_during_the_game_must_be_seen_but_not_set_up_or_the_childrens_words():
    lines = (
        "print('A cake!'); print('Installing…', 'voice-game page: x', sep='\\n', file=sys.stderr)"
    )
    calm, warned = started(lines), started(f"{lines}; print('Disk full.', file=sys.stderr)")
    assert (ended(calm)["lines"], calm.must_be_seen) == (["Installing…"], False)
    assert (ended(warned)["failed"], warned.must_be_seen) == (False, True)


def test_progress_becomes_a_number():
    bar = "from voice_game.launched import report_progress; report_progress(2, 5)"
    state = ended(started(f"print('Installing…')\n{bar}", "repair"))
    assert (state["lines"], state["percent"]) == (["Installing…"], 40)


@pytest.mark.full
def test_stopping_lets_the_game_save():
    saving = (
        "from voice_game.cli.launching import stop_with_launcher\nstop_with_launcher()\n"
        "try: print('Ready'); time.sleep(60)\nexcept KeyboardInterrupt: print('Saved')"
    )
    run = started(saving, "check")
    while not run.state["lines"]:
        time.sleep(0.05)
    run.stop()
    assert (run.state["lines"], run.must_be_seen) == (["Ready", "Saved"], False)


@pytest.mark.full
@pytest.mark.skipif(
    sys.platform == "win32" and "WINEPREFIX" in os.environ, reason="Wine's taskkill lacks /T"
)
def test_stopping_ends_a_game_that_hangs(monkeypatch):
    monkeypatch.setattr(command_run, "_SAVING_SECONDS", 1)
    (run := started("time.sleep(60)")).stop()
    assert (run.ended.is_set(), run.must_be_seen) == (True, False)
