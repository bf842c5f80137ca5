"""The phone's page and the computer's in a real browser, with the test in the game's place."""

import re
import tomllib

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.phones import REFUSING_SOCKETS, SIZE, browser_path
from tests.page.browsing import axe_findings, button, eventually, shelve
from tests.page.conftest import CHROMIUM
from tests.phone.calling import served
from voice_game import assets
from voice_game.events import Button, LineSpoken, QuestionOpened
from voice_game.host.inputs import Press
from voice_game.languages.loading import load_language

WATCHING = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.tracks = [];
navigator.mediaDevices.getUserMedia = async (wishes) => {
  if (window.denying) throw new DOMException("", "NotAllowedError");
  const stream = await open(wishes);
  tracks.push(...stream.getTracks());
  return stream;
};
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
window.lock = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
OPEN_MICROPHONES = "tracks.filter((track) => track.readyState === 'live').length"


@pytest.fixture(scope="module")
def phone_browser():
    if not (path := browser_path("chromium")):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM)


@pytest.fixture
def open_tab(phone_browser):
    context, faults = phone_browser.new_context(viewport=SIZE, ignore_https_errors=True), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

    def open_tab(url, script=""):
        tab = context.new_page()
        tab.add_init_script(f"if (window === top && isSecureContext) {{ {WATCHING} {script} }}")
        tab.goto(url)
        return tab

    yield open_tab
    context.close()
    assert not faults


def started(caller, tab):
    tab.click("#start")
    eventually(tab, caller.device.begin)
    return caller.device


def read_until(device, is_done):
    blocks = []
    while not is_done():
        blocks.append(device.read())
        assert len(blocks) < 3_000
    return blocks


def is_black(tab):
    corners = "[[9, 9], [200, 400]].map((at) => document.elementFromPoint(...at).id)"
    return tab.evaluate(corners) == ["black", "black"]


@pytest.mark.parametrize(
    "script",
    [
        pytest.param("", id="socket"),
        pytest.param(REFUSING_SOCKETS, id="requests", marks=pytest.mark.full),
    ],
)
def test_one_tap_opens_the_microphone_and_a_sound_is_played_whole(caller, open_tab, script):
    tab = open_tab(caller.service.pairing.url, script)
    expect(tab.locator("button")).to_have_text(["Start"])
    assert tab.evaluate("tracks.length") == 0
    device = started(caller, tab)
    sound = (0.2 + 0.1 * np.sin(np.arange(device.speaker_rate) / 9)).astype(np.float32)
    device.playback.add(sound)
    blocks = read_until(device, lambda: not device.playback.busy)
    played = np.trim_zeros(np.concatenate([block.played for block in blocks]))
    np.testing.assert_allclose(played, sound, atol=1e-4)
    read_until(device, lambda: device.read().microphone.any())
    assert tab.evaluate(f"[{OPEN_MICROPHONES}, locks]") == [1, 1]

    device.close_microphone()
    eventually(tab, lambda: is_black(tab))
    assert tab.evaluate(f"[{OPEN_MICROPHONES}, locks]") == [0, 1]
    tab.click("#black")
    tab.click("#stop")
    eventually(tab, lambda: caller.inputs.interrupted)
    assert tab.evaluate("locks") == 0


@pytest.mark.full
def test_a_locked_phone_rests_the_game_and_goes_on(caller, open_tab):
    tab = open_tab(caller.service.pairing.url)
    device = started(caller, tab)
    tab.evaluate("lock(true); tracks[0].stop()")
    read_until(device, lambda: device.microphone_lost)
    tab.evaluate("lock(false)")
    read_until(device, lambda: not device.microphone_lost)
    read_until(device, lambda: device.read().microphone.any())
    assert tab.evaluate(OPEN_MICROPHONES) == 1


@pytest.mark.full
def test_a_new_game_does_not_get_the_microphone_of_an_old_tap(open_tab):
    with served() as first:
        tab = open_tab(first.service.pairing.url)
        started(first, tab)
        first.device.newest_link = None  # As when the computer crashes, and says no goodbye.
    with served(first.host) as second:
        expect(tab.locator("#start")).to_have_text("Go on")
        assert (tab.evaluate(OPEN_MICROPHONES), second.device.begin()) == (0, False)
        started(second, tab)


@pytest.mark.full
@pytest.mark.parametrize("path", ["status", "join"])
def test_a_tap_outlives_one_lost_request_and_explains_two(caller, open_tab, path):
    tab = open_tab(caller.service.pairing.url)
    expect(tab.locator("#start")).to_be_visible()
    # The first tap loses two requests, and the second loses one.
    tab.route(f"**/phone/{path}", lambda route: route.abort("timedout"), times=3)
    tab.click("#start")
    expect(tab.get_by_role("status")).to_contain_text("The computer does not answer")
    assert tab.evaluate(OPEN_MICROPHONES) == 0
    started(caller, tab)
    assert tab.evaluate(OPEN_MICROPHONES) == 1


@pytest.mark.full
def test_a_refused_microphone_and_a_closed_game_are_explained(open_tab):
    with served() as caller:
        tab = open_tab(caller.service.pairing.url, "window.denying = true")
        tab.click("#start")
        expect(tab.get_by_role("status")).to_contain_text("The microphone is not allowed")
    tab.click("#start")
    expect(tab.get_by_role("status")).to_contain_text("The computer does not answer")


@pytest.mark.full
def test_a_touch_answers_and_so_does_a_switch_behind_the_black_screen(caller, open_tab):
    def ask(number, kind):
        options = (Button("sea", "sea"), Button("farm", "farm"))
        caller.service.read(QuestionOpened(number, kind, "world", None, options, (), "sea"))
        expect(frame.locator("body")).to_have_attribute("data-question", str(number))

    tab = open_tab(caller.service.pairing.url)
    started(caller, tab)
    frame = tab.frame_locator("iframe")
    ask(1, "choice")
    frame.locator("#answers [data-option=farm]").click()
    eventually(tab, lambda: caller.inputs.take(1) == Press("option", "farm", 1))
    button(tab, "Black screen").click()
    tab.click("#black")
    ask(2, "scan")
    tab.keyboard.press("Enter")
    eventually(tab, lambda: caller.inputs.take(2) == Press("key", "", 2))


@pytest.mark.full
def test_the_table_the_shelf_a_black_screen_and_stop(caller, open_tab, home):
    shelve(home)
    tab = open_tab(caller.service.pairing.url)
    expect(tab.locator("#start")).to_be_visible()
    assert not axe_findings(tab)
    device, frame = started(caller, tab), tab.frame_locator("iframe")
    caller.service.read(LineSpoken("Hello, Maya!"))
    frame.locator("#to-shelf").click()
    expect(frame.locator("#room")).to_contain_text("The castle story")
    frame.locator("#to-game").click()
    expect(frame.locator("#captions")).to_contain_text("Hello, Maya!")
    assert not device.newest_link.is_over
    button(tab, "Black screen").click()
    assert is_black(tab)
    tab.reload()
    tab.click("#start")
    eventually(tab, lambda: is_black(tab))
    tab.click("#black")
    tab.dblclick("#stop")
    assert not caller.inputs.interrupted
    tab.click("#stop")
    button(tab, "Yes, stop").click()
    eventually(tab, lambda: caller.inputs.interrupted)
    assert tab.evaluate(OPEN_MICROPHONES) == 0


@pytest.mark.full
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_computers_page_shows_the_code_and_forgets_a_phone(open_tab, language):
    with served(language=language) as caller:
        words, page = (
            load_language(language).section("phone"),
            open_tab(caller.service.pairing_page),
        )
        expect(page.locator("#code p")).to_have_text(caller.service.pairing.url)
        expect(page.locator("#steps")).to_contain_text(words["iphone"] + words["android"])
        eventually(page, lambda: page.evaluate("document.images[0].naturalWidth"))
        root = caller.pair()
        expect(page.locator("#phones li")).to_contain_text("iPhone")
        assert not axe_findings(page)
        page.locator("#phones button").click()
        expect(page.locator("#phones")).to_contain_text(words["no_phones"])
        assert caller.ask(root).status == 403
        button(page, words["new_code"]).click()
        expect(page.locator("#code img")).to_be_visible()


def test_every_word_for_a_phone_is_used():
    sections = tomllib.loads((assets.LANGUAGES / "en" / "phone.toml").read_text("utf-8"))
    files = (*assets.PACKAGE.glob("phone/**/*.[pj][ys]"), *assets.PACKAGE.glob("*/phone.py"))
    named = set(re.findall(r"\w+", "".join(path.read_text("utf-8") for path in files)))
    assert {*sections["phone"], *sections["phone_page"]} <= named
