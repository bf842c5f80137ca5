"""Debian's WebKitGTK, whose engine is that of an iPhone's Safari."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path


def has_webkit():
    return shutil.which("xvfb-run") and any(Path("/usr/lib").glob("*/gi*/WebKit2-4.1.typelib"))


class WebKitTab:
    """As much of Playwright's page as an evening needs."""

    def __init__(self, window):
        self._window = window

    def goto(self, url):
        self.evaluate(f"location.href = {json.dumps(url)}")

    def click(self, selector):
        deadline = time.monotonic() + 30
        while not self.evaluate(f"!document.querySelector({json.dumps(selector)}).click()"):
            assert time.monotonic() < deadline, f"no {selector}"
            time.sleep(0.2)

    def evaluate(self, expression):
        print(expression, file=self._window.stdin, flush=True)
        return json.loads(self._window.stdout.readline())


@contextmanager
def webkit_tab(room, wifi):
    script, proxy = Path(__file__).with_name("webkit_window.py"), f"http://127.0.0.1:{wifi.port}"
    command = ["xvfb-run", "-a", "/usr/bin/python3", "-I", script, proxy]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=room.env, **pipes) as window:
        yield WebKitTab(window)
