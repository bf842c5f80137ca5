import shutil

import pytest

from tests.page.browsing import SIZES

QUIET = [
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--no-pings", "--no-proxy-server", "--mute-audio", "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]  # fmt: skip


@pytest.fixture(autouse=True)
def no_browser_opens(monkeypatch):
    monkeypatch.setenv("BROWSER", "true")


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(chromium):
    """Opens a tab. Any script error, broken rule or request to elsewhere fails the test."""
    contexts, faults = [], []

    def visit(url, size="tablet", motion="reduce"):
        width, height = SIZES[size]
        viewport = {"width": width, "height": height}
        contexts.append(
            chromium.new_context(viewport=viewport, has_touch=True, reduced_motion=motion)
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
    assert not faults
