import json
import os
import signal
import stat
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener, url2pathname

import pytest

from tests.harness.running import PROGRAM, read_trace
from voice_game.page import browser

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses a shell script and signals")


@posix_only
def test_the_browser_is_given_a_private_file_and_never_the_secret(tmp_path, monkeypatch):
    told, script = tmp_path / "told", tmp_path / "my-browser"
    script.write_text(f'#!/bin/sh\necho "$@" > {told}.part; mv {told}.part {told}\n')
    script.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(script))
    serving, url = threading.Event(), "http://127.0.0.1:1/the-secret/"
    serving.set()
    with browser.opening_browser(url, serving):
        deadline = time.monotonic() + 30
        while not told.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        assert "the-secret" not in told.read_text()
        door = Path(url2pathname(urlsplit(told.read_text().strip()).path))
        assert url in door.read_text()
        assert stat.S_IMODE(door.parent.stat().st_mode) == 0o700
    assert not door.parent.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a desktop")
def test_a_text_mode_browser_is_never_opened(monkeypatch):
    monkeypatch.setenv("BROWSER", "/usr/bin/w3m %s:lynx")
    monkeypatch.setenv("TERM", "xterm")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert browser._environment() is None
    monkeypatch.setenv("DISPLAY", ":0")
    assert not {"BROWSER", "TERM"} & set(browser._environment())


def test_the_web_libraries_are_not_imported_before_the_game_starts():
    code = "import sys, voice_game.cli.page; print({'starlette', 'uvicorn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@posix_only
def test_the_shelf_command_serves_until_it_is_stopped(tmp_path):
    command = [*PROGRAM, "shelf", "--trace", tmp_path / "trace"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = process.stdout.readline()
            url = read_trace(tmp_path / "trace")[0]["url"]
            assert url in printed
            with build_opener(ProxyHandler({})).open(f"{url}covers/1", timeout=30) as response:
                assert json.load(response) == {"page": 1, "pages": 1, "covers": []}
            process.send_signal(signal.SIGTERM)
            assert process.wait(30) == 0
        finally:
            process.kill()
    assert [event["event"] for event in read_trace(tmp_path / "trace")] == ["table", "end"]
