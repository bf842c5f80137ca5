import http.client
import json
import os
import signal
import subprocess
import sys
import threading
import time
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.harness.running import PROGRAM, read_trace
from voice_game.page import browser
from voice_game.page.door import Door

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses a shell script and signals")


def knock(address, connection=None):
    """The status, and where it leads."""
    parts = urlsplit(address)
    connection = connection or http.client.HTTPConnection(parts.netloc)
    connection.request("GET", parts.path)
    response = connection.getresponse()
    return response.status, response.headers["location"]


@posix_only
def test_the_browser_is_given_a_web_address_and_never_the_secret(tmp_path, monkeypatch):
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
        door = told.read_text().strip()
        assert door.startswith("http://127.0.0.1:")
        assert (knock(door), knock(f"{door}x")) == ((303, url), (403, None))


@pytest.mark.skipif(sys.platform != "linux" or os.getuid(), reason="needs to act as another user")
def test_the_door_stays_shut_to_another_user_who_has_read_its_address():
    with Door("http://127.0.0.1:1/the-secret/") as door:
        connection = http.client.HTTPConnection(urlsplit(door.address).netloc)
        os.seteuid(65534)
        try:
            connection.connect()
        finally:
            os.seteuid(0)
        assert knock(door.address, connection) == (403, None)
        assert knock(door.address)[0] == 303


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
