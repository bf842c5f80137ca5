"""Real browsers as phones: the virtual room is their only sound device, and the game has none."""

import os
import shlex
import shutil
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

from tests.harness.running import NO_DEVICE, game_in
from tests.harness.webkit import webkit_tab
from tests.harness.wifi import WiFi

SIZE = {"width": 390, "height": 760}
CHROMIUM = [
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--no-pings", "--disable-gpu", "--use-fake-ui-for-media-stream",
]  # fmt: skip
FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 1,
    "network.proxy.allow_hijacking_localhost": True,
    "network.proxy.failover_direct": False,
    "media.navigator.permission.disabled": True,
    "media.navigator.streams.fake": False,
    "ui.prefersReducedMotion": 1,
}
# Scripts that make a browser behave as some phones do.
REFUSING_SOCKETS = """
window.WebSocket = class extends WebSocket { constructor(url) { super(`${url}/refused`); } };
"""
CANCELLING_ECHO = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async ({ audio }) => {
  const stream = await open({ audio: { ...audio, echoCancellation: true } });
  window.cancelsEcho = stream.getTracks()[0].getSettings().echoCancellation;
  return stream;
};
"""


def browser_path(name):
    return shutil.which(name) or shutil.which(f"{name}-browser") or shutil.which(f"{name}-esr")


def firefox_starter(folder):
    """What Playwright must run in place of the system's Firefox."""
    words = [sys.executable, str(Path(__file__).with_name("firefox.py")), browser_path("firefox")]
    starter = Path(folder, "start")
    starter.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
    starter.chmod(0o700)
    return starter


@contextmanager
def phone_tab(name, room, wifi, script=""):
    """All that it asks for goes through `wifi`. Any script error fails."""
    from playwright.sync_api import sync_playwright

    room.make_microphone_the_default()
    if name == "webkit":
        with webkit_tab(room, wifi) as tab:
            yield tab
        return
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        if name == "chromium":
            proxy = [f"--proxy-server=127.0.0.1:{wifi.port}", "--proxy-bypass-list=<-loopback>"]
            browser = playwright.chromium.launch(
                executable_path=browser_path(name),
                args=[*CHROMIUM, *proxy],
                ignore_default_args=["--mute-audio"],
                env=room.env,
            )
        else:
            proxy = {
                f"network.proxy.{key}": value
                for scheme in ("http", "ssl")
                for key, value in ((scheme, "127.0.0.1"), (f"{scheme}_port", wifi.port))
            }
            browser = playwright.firefox.launch(
                executable_path=firefox_starter(folder),
                channel="moz-firefox",
                firefox_user_prefs=FIREFOX | proxy,
                env=room.env,
            )
        context = browser.new_context(
            viewport=SIZE, ignore_https_errors=True, reduced_motion="reduce"
        )
        tab, faults = context.new_page(), []
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        if script:
            tab.add_init_script(script)
        yield tab
        browser.close()
        assert not faults


@contextmanager
def game_for_phone(room, wifi, *arguments, **options):
    """It has offered its code, which is its `url`."""
    deaf = SimpleNamespace(env=os.environ | NO_DEVICE | {"BROWSER": "true"})
    with game_in(deaf, *arguments, "--phone", "127.0.0.1", **options) as game:
        game.room, game.url = room, game.play_until({"event": "phone"})["url"]
        wifi.server = urlsplit(game.url).netloc
        yield game


@contextmanager
def game_on_phone(room, *arguments, browser="chromium", wifi=None, script="", **options):
    """Paired and started. The game has the phone's `tab`, and the `wifi` between them."""
    with ExitStack() as stack:
        wifi = stack.enter_context(wifi or WiFi.good())
        tab = stack.enter_context(phone_tab(browser, room, wifi, script))
        game = stack.enter_context(game_for_phone(room, wifi, *arguments, **options))
        game.tab, game.wifi = tab, wifi
        tab.goto(game.url)
        tab.click("#start")
        yield game
