"""The set-up behind the README's two commands, with pip left out."""

import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from scripts import environment
from scripts.set_up_lock import one_at_a_time


@pytest.fixture
def creations(tmp_path, monkeypatch):
    venv, made = tmp_path / ".venv", []

    def create():
        made.append(threading.get_ident())
        time.sleep(0.3)
        venv.mkdir(exist_ok=True)
        (venv / "python").touch()

    monkeypatch.setattr(environment, "ROOT", tmp_path)
    monkeypatch.setattr(environment, "VENV", venv)
    monkeypatch.setattr(environment, "PYTHON", venv / "python")
    monkeypatch.setattr(environment, "_create", create)
    monkeypatch.setattr(environment, "_install", lambda requirements: True)
    return made


def test_two_starts_at_once_set_up_once(creations):
    with ThreadPoolExecutor() as pool:
        starts = [pool.submit(environment.ensure, for_checks=False) for _ in range(2)]
    assert [start.exception() for start in starts] == [None, None]
    assert len(creations) == 1


def test_a_later_start_writes_nothing(creations, tmp_path):
    environment.ensure(for_checks=True)
    (tmp_path / ".venv.lock").unlink()
    environment.ensure(for_checks=True)
    assert len(creations) == 1
    assert not (tmp_path / ".venv.lock").exists()


def test_a_folder_that_cannot_be_written_is_named(creations, tmp_path):
    (tmp_path / ".venv.lock").mkdir()
    with pytest.raises(SystemExit, match="is yours to write in"):
        environment.ensure(for_checks=False)


def test_a_killed_set_up_blocks_nobody(tmp_path):
    lock = tmp_path / "lock"
    holding = (
        "import pathlib, sys; from scripts.set_up_lock import one_at_a_time\n"
        "with one_at_a_time(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", holding, lock]
    with subprocess.Popen(command, cwd=environment.ROOT, **pipes) as holder:
        holder.stdout.readline()
        threading.Timer(1, holder.kill).start()
        with one_at_a_time(lock):
            assert holder.wait(5) != 0
