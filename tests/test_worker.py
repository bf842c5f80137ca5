import os
import time
from contextlib import closing
from importlib import import_module

import pytest

from voice_game.worker import Worker, WorkerError


def test_a_crashed_child_is_replaced():
    with closing(Worker("test", import_module, "os")) as worker:
        first = worker.call("getpid").result()
        with pytest.raises(WorkerError, match="crashed"):
            worker.call("_exit", 1).result()
        assert worker.call("getpid").result() not in (first, os.getpid())


def test_a_hung_child_is_replaced():
    with closing(Worker("test", import_module, "time")) as worker:
        with pytest.raises(WorkerError, match="stopped answering"):
            worker.call("sleep", 600, timeout=0.2).result()
        assert worker.call("time").result() <= time.time()


def test_urgent_calls_go_first_and_printing_does_no_harm():
    with closing(Worker("test", import_module, "builtins")) as worker:
        done = []
        for priority in (0, 2, 1):
            call = worker.call("print", "noise", priority=priority)
            call.add_done_callback(lambda _, priority=priority: done.append(priority))
        worker.call("len", "", priority=9).result()
        assert done == [0, 1, 2]


def test_telemetry_is_off_in_a_child_whatever_the_environment(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    monkeypatch.delenv("HF_HUB_DISABLE_TELEMETRY")
    with closing(Worker("test", import_module, "os")) as worker:
        for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
            assert worker.call("getenv", name).result() == "1"
