from unittest.mock import patch

import pytest

from tests.harness.phones import browser_path, firefox_starter
from tests.harness.room import Room
from tests.page.browsing import SIZES

# Both browsers get a made-up microphone that beeps, and neither may reach the network.
CHROMIUM = [
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--no-pings", "--no-proxy-server", "--mute-audio", "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream",
]  # fmt: skip
FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "ui.prefersReducedMotion": 1,
    "browser.download.alwaysOpenPanel": False,
    "media.volume_scale": "0.0",
}
# Before a screenshot in Firefox, Playwright adds the style "body {}", which the page refuses.
PLAYWRIGHTS_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA="


@pytest.fixture(autouse=True)
def no_browser_opens(monkeypatch):
    monkeypatch.setenv("BROWSER", "true")


@pytest.fixture(
    scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.full)]
)
def browser(request, tmp_path_factory):
    yield from _launched(request.param, tmp_path_factory)


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    yield from _launched("chromium", tmp_path_factory)


def _launched(name, tmp_path_factory):
    """The system's own browser, since Playwright's builds are not in a package registry."""
    path = browser_path(name)
    if not path:
        pytest.skip(f"needs {name} on PATH")
    from playwright.sync_api import Locator, Page, expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        if name == "chromium":
            yield playwright.chromium.launch(executable_path=path, args=CHROMIUM)
            return
        starter = firefox_starter(tmp_path_factory.mktemp("firefox"))
        options = {"channel": "moz-firefox", "firefox_user_prefs": FIREFOX}
        # Through BiDi, Playwright's tap does nothing.
        with (
            patch.object(Page, "tap", Page.click),
            patch.object(Locator, "tap", Locator.click),
            Room() as room,  # With no speaker, Firefox's audio clock never starts.
        ):
            yield playwright.firefox.launch(executable_path=starter, env=room.env, **options)


@pytest.fixture
def visit(browser):
    """Opens a tab. Any script error, broken rule or request to elsewhere fails the test."""
    contexts, faults = [], []

    def visit(url, size="tablet", motion="reduce"):
        width, height = SIZES[size]
        viewport = {"width": width, "height": height}
        contexts.append(
            browser.new_context(viewport=viewport, has_touch=True, reduced_motion=motion)
        )
        tab, ours = contexts[-1].new_page(), ("/".join(url.split("/")[:3]), "blob:")
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        tab.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        tab.goto(url)
        return tab

    yield visit
    for context in contexts:
        context.close()
    assert not [each for each in faults if PLAYWRIGHTS_STYLE not in str(each)]
