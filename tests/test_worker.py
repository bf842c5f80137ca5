import ctypes
import os
import signal
import sys
import threading
import time
from contextlib import closing
from importlib import import_module

import pytest

from voice_game import folders, log
from voice_game.errors import GameError
from voice_game.worker.calls import CALL_SECONDS, LoadError, WorkerError
from voice_game.worker.engine import require_library
from voice_game.worker.process import ProcessWorker


class Unreadable:
    def __reduce__(self):
        return int, ("not a number",)


class Careless:
    """Prints and raises what it is given, as libraries do."""

    def __init__(self, deaths=None):
        os.write(2, f"loading {folders.home() / 'model'}\n".encode())
        if deaths and (left := list(deaths.iterdir())):
            left[0].unlink()
            os.kill(os.getpid(), signal.SIGTERM)

    def echo(self, words):
        print(words, flush=True)
        os.write(2, f"{words}\n".encode())
        return words

    def complain(self, words):
        raise ValueError(words)

    def crash(self, words):
        ctypes.string_at(0)

    def leave(self, words):
        threading.Thread(target=time.sleep, args=(600,)).start()
        sys.exit(words)

    def give_unpicklable(self, words):
        return threading.Lock()

    def give_unreadable(self, words):
        return Unreadable()


def worker_of(build, *arguments, **settings):
    return closing(ProcessWorker("test", build, *arguments, **settings))


def test_a_crashed_child_is_replaced():
    with worker_of(import_module, "os") as worker:
        first = worker.call(os.getpid).result()
        with pytest.raises(WorkerError, match="crashed"):
            worker.call(os._exit, 1).result()
        assert worker.call(os.getpid).result() not in (first, os.getpid())


def test_a_hung_child_is_replaced():
    with worker_of(import_module, "time") as worker:
        with pytest.raises(WorkerError, match="stopped answering"):
            worker.schedule(0, 0.2, time.sleep, 600).result()
        assert worker.call(time.time).result() <= time.time()


def test_a_single_use_method_gets_a_fresh_child_each_time():
    with worker_of(import_module, "os", single_use=[os.getcwd]) as worker:
        first, same, _, fresh = (
            worker.call(method).result() for method in (os.getpid, os.getpid, os.getcwd, os.getpid)
        )
    assert first == same != fresh


def test_urgent_calls_go_first_and_printing_does_no_harm():
    with worker_of(import_module, "builtins") as worker:
        done = []
        for priority in (0, 2, 1):
            call = worker.schedule(priority, CALL_SECONDS, print, "noise")
            call.add_done_callback(lambda _, priority=priority: done.append(priority))
        worker.schedule(9, CALL_SECONDS, len, "").result()
        assert done == [0, 1, 2]


def test_telemetry_and_the_hub_are_off_in_a_child_whatever_the_environment(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    monkeypatch.setenv("HF_HUB_OFFLINE", "0")
    monkeypatch.delenv("HF_HUB_DISABLE_TELEMETRY")
    with worker_of(import_module, "os") as worker:
        for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_OFFLINE"):
            assert worker.call(os.getenv, name).result() == "1"


@pytest.mark.parametrize(
    ("method", "argument"),
    [
        (Careless.echo, threading.Lock()),
        (Careless.echo, Unreadable()),
        (Careless.give_unpicklable, ""),
        (Careless.give_unreadable, ""),
        (Careless.leave, ""),
        (os.getpid, ""),
    ],
)
def test_no_unexpected_exception_leaves_a_call_unanswered(method, argument):
    with worker_of(Careless) as worker:
        with pytest.raises(WorkerError):
            worker.call(method, argument).result(CALL_SECONDS / 2)
        assert worker.call(Careless.echo, "still here").result(CALL_SECONDS) == "still here"


def test_closing_answers_every_call():
    with worker_of(import_module, "time") as worker:
        calls = [worker.call(time.sleep, 600) for _ in range(3)]
    assert all(call.done() for call in [*calls, worker.call(time.time)])


def test_a_child_killed_while_loading_is_started_again(tmp_path):
    (tmp_path / "once").touch()
    (tmp_path / "twice").touch()
    with worker_of(Careless, tmp_path) as worker:
        assert worker.call(Careless.echo, "hello").result() == "hello"
    assert not list(tmp_path.iterdir())


def test_a_child_that_is_always_killed_does_not_blame_its_model(tmp_path):
    for name in "abcdef":
        (tmp_path / name).touch()
    with worker_of(Careless, tmp_path) as worker:
        error = worker.call(Careless.echo, "hello").exception()
    assert "memory is short" in str(error)
    assert not isinstance(error, LoadError)


def test_the_log_gets_loading_output_and_failures_but_no_words_or_folders(home, monkeypatch):
    for setting in ("handlers", "level", "propagate"):
        monkeypatch.setattr(log._log, setting, getattr(log._log, setting))
    log.start_log()
    with worker_of(Careless) as worker:
        methods = (Careless.echo, Careless.complain, Careless.leave, Careless.crash)
        errors = [worker.call(method, "my secret dragon").exception() for method in methods]
    written = folders.log_file().read_text(encoding="utf-8")
    for expected in ("test: loading …", "ValueError at", "SystemExit at", "in crash", "status"):
        assert expected in written
    for private in ("dragon", home.name, os.path.dirname(__file__)):
        assert private not in f"{written} {errors}"


@pytest.mark.parametrize(
    ("platform", "failure", "cure"),
    [
        (
            "win32",
            "ImportError('DLL load failed while importing _ext')",
            r"Visual C\+\+.*vc_redist",
        ),
        ("win32", "FileNotFoundError('Could not find module x.dll')", r"Visual C\+\+.*vc_redist"),
        ("win32", "ModuleNotFoundError('numpy')", "install it again"),
        ("linux", "ImportError('undefined symbol')", "install it again"),
    ],
)
def test_a_library_that_cannot_load_is_named(tmp_path, monkeypatch, platform, failure, cure):
    (tmp_path / "native_library.py").write_text(f"raise {failure}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(GameError, match=f"native_library.*{cure}"):
        require_library("native_library")
